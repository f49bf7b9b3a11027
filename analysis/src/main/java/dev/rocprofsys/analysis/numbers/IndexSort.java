package dev.rocprofsys.analysis.numbers;

import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** A stable merge sort of indices by a key, which the JDK has only for objects. It is quick on what is nearly in order. */
public final class IndexSort {
    private final Longs indices;
    private final IntToLongFunction key;
    private final Longs left;

    private IndexSort(Longs indices, int length, IntToLongFunction key) {
        this.indices = indices;
        this.key = key;
        this.left = Longs.zeros(length / 2 + 1);
    }

    /** The chosen indices, with the smallest key first. */
    public static Longs sorted(IntStream chosen, IntToLongFunction key) {
        Longs indices = new Longs();
        chosen.forEachOrdered(indices::add);
        sort(indices, 0, indices.size(), key);
        return indices;
    }

    public static void sort(Longs indices, int from, int to, IntToLongFunction key) {
        new IndexSort(indices, to - from, key).sort(from, to);
    }

    private void sort(int from, int to) {
        int ordered = from + 1;
        while (ordered < to && keyAt(indices, ordered - 1) <= keyAt(indices, ordered)) {
            ordered++;
        }
        if (ordered >= to) {
            return;
        }
        int middle = (from + to) >>> 1;
        sort(ordered >= middle ? middle : from, middle);
        sort(middle, to);
        if (keyAt(indices, middle - 1) > keyAt(indices, middle)) {
            merge(from, middle, to);
        }
    }

    private void merge(int from, int middle, int to) {
        for (int i = from; i < middle; i++) {
            left.set(i - from, indices.get(i));
        }
        for (int next = from, i = 0, j = middle; i < middle - from; next++) {
            boolean takeLeft = j == to || keyAt(left, i) <= keyAt(indices, j);
            indices.set(next, takeLeft ? left.get(i++) : indices.get(j++));
        }
    }

    private long keyAt(Longs list, int position) {
        return key.applyAsLong((int) list.get(position));
    }
}
