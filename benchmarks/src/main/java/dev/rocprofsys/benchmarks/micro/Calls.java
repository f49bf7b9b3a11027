package dev.rocprofsys.benchmarks.micro;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.infra.Blackhole;

/** One call of an empty method. The JVM's options decide what traces it. */
public class Calls {
    @Benchmark
    public void againstTheClock(Turns turns, Blackhole blackhole) {
        if (turns.floor) {
            Turns.readClockTwice(blackhole);
        } else {
            traced();
        }
    }

    /** A tracer that takes a stack needs a frame to find. */
    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    private static void traced() {}
}
