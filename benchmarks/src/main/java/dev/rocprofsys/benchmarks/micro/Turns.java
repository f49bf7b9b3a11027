package dev.rocprofsys.benchmarks.micro;

import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Gives the first iteration and every second one after it to the floor. Two neighbouring iterations see the same
 * machine, which two forks do not.
 */
@State(Scope.Thread)
public class Turns {
    /** Lets background threads finish the operation's work, which would otherwise slow the floor down. */
    private static final long PAUSE_MILLIS = 25;

    boolean floor;

    @Setup(Level.Iteration)
    public void next() throws InterruptedException {
        floor = !floor;
        if (floor) {
            Thread.sleep(PAUSE_MILLIS);
        }
    }

    /** The least that any tracer pays for a region. */
    static void readClockTwice(Blackhole blackhole) {
        blackhole.consume(System.nanoTime());
        blackhole.consume(System.nanoTime());
    }
}
