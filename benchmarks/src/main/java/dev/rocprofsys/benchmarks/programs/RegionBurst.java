package dev.rocprofsys.benchmarks.programs;

import dev.rocprofsys.api.Profiler;

/** Records regions as fast as it can and returns at once, which leaves the finalizer the largest backlog. */
public final class RegionBurst {
    private RegionBurst() {}

    public static void main(String[] args) {
        record(Integer.getInteger("regions", 0));
        System.out.println("returned_epoch_ms=" + System.currentTimeMillis());
    }

    static void record(int regions) {
        for (int i = 0; i < regions; i++) {
            Profiler.region("work").close();
        }
    }
}
