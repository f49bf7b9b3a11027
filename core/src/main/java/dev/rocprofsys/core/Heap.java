package dev.rocprofsys.core;

import java.lang.ref.Reference;

/**
 * The application's heap, as the agent must mind it before it first uses a part of the JDK. A class whose initialiser
 * meets a full heap is broken for good, for the application too.
 */
public final class Heap {
    /** More than a program can fill while a few classes initialise. */
    private static final long PLENTY_BYTES = 128 << 20;

    private static final int PROBES = 16;
    private static final int PROBE_BYTES = 32 << 10;

    private Heap() {}

    public static boolean hasPlentyOfRoom() {
        Runtime jvm = Runtime.getRuntime();
        return jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory() >= PLENTY_BYTES;
    }

    /** Throws {@link OutOfMemoryError} here, where it does no harm, if the heap is full or nearly so. */
    public static void requireRoom() {
        if (!hasPlentyOfRoom()) {
            Reference.reachabilityFence(new byte[PROBES][PROBE_BYTES]);
        }
    }
}
