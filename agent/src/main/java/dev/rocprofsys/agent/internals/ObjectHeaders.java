package dev.rocprofsys.agent.internals;

import jdk.internal.misc.Unsafe;

/**
 * Hints from HotSpot's object header. An object's first identity hash is a call into the JVM, and for a locked object
 * it also inflates the monitor. These hints spare objects that cannot be in any of our tables. Where the header is not
 * laid out as expected, they always say yes.
 */
public final class ObjectHeaders {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** The bits of the hash that all layouts share: it starts at bit 8 before JDK 24, and at bit 11 from then on. */
    private static final long HASH_BITS = 0xFFF_FFFFL << 11;

    private static final long LOCK_BITS = 0b11;
    private static final long UNLOCKED = 0b01;
    private static final long INFLATED = 0b10;
    private static final boolean AS_EXPECTED = isAsExpected();

    private ObjectHeaders() {}

    /** False if nobody has asked for the object's identity hash yet. */
    public static boolean mayHaveHash(Object object) {
        return !AS_EXPECTED || (UNSAFE.getLong(object, 0) & (HASH_BITS | LOCK_BITS)) != UNLOCKED;
    }

    /** False if no thread can be in the object's {@code wait}, which needs an inflated monitor. */
    public static boolean mayHaveWaiters(Object monitor) {
        return !AS_EXPECTED || (UNSAFE.getLong(monitor, 0) & LOCK_BITS) == INFLATED;
    }

    private static boolean isAsExpected() {
        Object sample = new Object();
        if (UNSAFE.addressSize() != Long.BYTES
                || !System.getProperty("java.vm.name", "").endsWith("Server VM")
                || (UNSAFE.getLong(sample, 0) & (HASH_BITS | LOCK_BITS)) != UNLOCKED) {
            return false;
        }
        long hash = System.identityHashCode(sample);
        long shown = UNSAFE.getLongVolatile(sample, 0) & HASH_BITS;
        return shown == (hash << 8 & HASH_BITS) || shown == (hash << 11 & HASH_BITS);
    }
}
