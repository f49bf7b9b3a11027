package dev.rocprofsys.core;

import java.lang.ref.Reference;

/**
 * The application's heap, as the agent must mind it before it first uses a part of the JDK. A class whose initialiser
 * meets a full heap is broken for good, for the application too.
 */
public final class Heap {
    /** More than a program can fill while a few classes initialise. */
    private static final long PLENTY_BYTES = 128 << 20;

    private static final long CRAMPED_BYTES = 32 << 20;
    private static final long LEAST_BYTES = 2 << 20;
    private static final long SLOW_GROWTH_BYTES = 256 << 10;
    private static final long WINDOW_NANOS = 250_000_000;
    private static final int PROBES = 16;
    private static final int PROBE_BYTES = 32 << 10;

    private long windowEnd = System.nanoTime() + WINDOW_NANOS;
    private long mostRoom;
    private long mostRoomBefore = PLENTY_BYTES;

    public static boolean hasPlentyOfRoom() {
        return room() >= PLENTY_BYTES;
    }

    /** Whether a program could fill it in the moment that a library takes to load. */
    public static boolean isCramped() {
        return room() < CRAMPED_BYTES;
    }

    /** Throws {@link OutOfMemoryError} here, where it does no harm, if the heap is full or nearly so. */
    @SuppressWarnings("ReachabilityFenceUsage") // The fence only keeps the JIT from dropping the allocation.
    public static void requireRoom() {
        if (!hasPlentyOfRoom()) {
            Reference.reachabilityFence(new byte[PROBES][PROBE_BYTES]);
        }
    }

    /**
     * Whether the heap has room and is not filling up. One thread asks again and again. Garbage comes and goes, so the
     * most room in one window of time is compared with the most in the window before.
     */
    public boolean hasSteadyRoom() {
        long room = room();
        mostRoom = Math.max(mostRoom, room);
        if (room >= PLENTY_BYTES || System.nanoTime() - windowEnd < 0) {
            return room >= PLENTY_BYTES;
        }
        boolean steady = room >= LEAST_BYTES && mostRoom > mostRoomBefore - SLOW_GROWTH_BYTES;
        mostRoomBefore = mostRoom;
        mostRoom = 0;
        windowEnd = System.nanoTime() + WINDOW_NANOS;
        return steady;
    }

    private static long room() {
        Runtime jvm = Runtime.getRuntime();
        return jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory();
    }
}
