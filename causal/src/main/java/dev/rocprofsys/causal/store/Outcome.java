package dev.rocprofsys.causal.store;

import dev.rocprofsys.causal.progress.Point.Counts;
import dev.rocprofsys.causal.results.Location;
import java.util.List;

/**
 * What one experiment measured. Times are in nanoseconds.
 *
 * @param speedup in percent
 * @param start since 1970
 * @param elapsed real time, with the delay in it
 * @param globalDelay the delay of this run so far
 */
public record Outcome(
        Location selected,
        int speedup,
        boolean endToEnd,
        long start,
        long elapsed,
        long delay,
        long globalDelay,
        long selectedNanos,
        List<Counts> points) {

    /** Both formats give the time in the selected code as a number of samples, each of this many nanoseconds. */
    static final long SAMPLING_PERIOD = 1_000_000;

    /** On the virtual clock. */
    public long duration() {
        return Math.max(1, elapsed - delay);
    }

    long selectedSamples() {
        return selectedNanos / SAMPLING_PERIOD;
    }
}
