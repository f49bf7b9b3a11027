package dev.rocprofsys.benchmarks.micro;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** One empty region of the API. The JVM's options decide whether an agent records it. */
public class Regions {
    @State(Scope.Benchmark)
    public static class Stopped {
        @Setup
        public void stop() {
            Profiler.stopTrace();
        }
    }

    @Benchmark
    public void againstTheClock(Turns turns, Blackhole blackhole) {
        if (turns.floor) {
            Turns.readClockTwice(blackhole);
        } else {
            region();
        }
    }

    @Benchmark
    public void againstNothing(Turns turns) {
        if (!turns.floor) {
            region();
        }
    }

    @Benchmark
    public void stoppedAgainstNothing(Turns turns, Stopped stopped) {
        againstNothing(turns);
    }

    private static void region() {
        try (Region region = Profiler.region("work")) {
            // Only the region's own cost is of interest.
        }
    }
}
