package dev.rocprofsys.agent.bridge;

import org.jspecify.annotations.Nullable;

/**
 * A JVM's first sort settles its algorithm, which a program may yet want to choose. Each notice of a collection sorts the
 * two keys of the collector's JMX name. Both algorithms order those alike, so they are ordered here without a choice.
 */
public final class PairSort {
    private PairSort() {}

    /** Tells whether it has sorted the array. */
    public static boolean sorts(@Nullable Object @Nullable [] array) {
        if (array == null || array.length != 2 || !(array[0] instanceof String a && array[1] instanceof String b)) {
            return false;
        }
        if (a.compareTo(b) > 0) {
            array[0] = b;
            array[1] = a;
        }
        return true;
    }
}
