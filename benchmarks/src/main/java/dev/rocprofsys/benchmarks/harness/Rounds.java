package dev.rocprofsys.benchmarks.harness;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;

/** Runs the cases of one comparison in turns, so that a machine whose speed drifts slows them all alike. */
public final class Rounds {
    private final int count;
    private final List<Callable<?>> cases = new ArrayList<>();

    /** The system property {@code rounds} overrides the count. */
    public Rounds(int count) {
        this.count = Math.max(1, Integer.getInteger("rounds", count));
    }

    /** Returns the list that {@link #run} fills with the case's result from each round. */
    public <T> List<T> add(Callable<T> measurement) {
        List<T> results = new ArrayList<>();
        cases.add(() -> results.add(measurement.call()));
        return results;
    }

    public void run() throws Exception {
        for (int round = 0; round < count; round++) {
            for (Callable<?> measurement : cases) {
                measurement.call();
            }
            // No case is always the one that follows another's disk writes.
            Collections.reverse(cases);
        }
    }
}
