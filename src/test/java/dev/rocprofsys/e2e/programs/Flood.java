package dev.rocprofsys.e2e.programs;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;

/** Records some megabytes of numbered steps inside one region. Given an argument, it then waits to be killed. */
public final class Flood {
    public static final long STEPS = 100_000;

    private Flood() {}

    public static void main(String[] args) throws InterruptedException {
        try (Region flood = Profiler.region("flood")) {
            for (long i = 0; i < STEPS; i++) {
                Profiler.region("step").annotate("i", i).close();
            }
            if (args.length > 0) {
                Sampled.outwaitDrain(8);
                System.out.println("waiting");
                Thread.sleep(Long.MAX_VALUE);
            }
        }
        System.out.println("done");
    }
}
