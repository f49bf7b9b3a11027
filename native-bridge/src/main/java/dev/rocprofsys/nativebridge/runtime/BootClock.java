package dev.rocprofsys.nativebridge.runtime;

/** {@code CLOCK_BOOTTIME}, on which AMD's runtimes time a GPU's work. Unlike our clock, it runs during a suspension. */
public final class BootClock {
    private static final int CLOCK_BOOTTIME = 7;

    private long lead = measureLead();

    /** The lead changes only by a suspension. Keeping it until then keeps adjacent kernels from overlapping. */
    public long toOurClock(long time, long notAfter) {
        if (time - lead > notAfter + 1_000_000) {
            lead = measureLead();
        }
        return time - lead;
    }

    /**
     * How far that clock is ahead of ours. Each reading is too high by the time between its two clock calls, so the lowest
     * is the best.
     */
    public static long measureLead() {
        long best = Long.MAX_VALUE;
        long[] time = new long[2];
        for (int i = 0; i < 16; i++) {
            long ours = System.nanoTime();
            Libc.clock_gettime(CLOCK_BOOTTIME, time);
            best = Math.min(best, time[0] * 1_000_000_000 + time[1] - ours);
        }
        return best;
    }
}
