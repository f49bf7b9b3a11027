package dev.rocprofsys.benchmarks.programs;

import java.util.concurrent.TimeUnit;

/** Records regions at a fixed rate, from a cold start. */
public final class SteadyRegions {
    public static final long PER_SECOND = 5_000_000;
    public static final long REGIONS = 4 * PER_SECOND;

    private static final int BATCH = 1_000;

    private SteadyRegions() {}

    public static void main(String[] args) {
        long start = System.nanoTime();
        for (long done = 0; done < REGIONS; done += BATCH) {
            long due = start + TimeUnit.SECONDS.toNanos(done) / PER_SECOND;
            while (System.nanoTime() - due < 0) {
                Thread.onSpinWait();
            }
            RegionBurst.record(BATCH);
        }
        System.out.println("seconds=" + (System.nanoTime() - start) / 1e9);
    }
}
