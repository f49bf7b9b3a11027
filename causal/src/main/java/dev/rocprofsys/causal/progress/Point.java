package dev.rocprofsys.causal.progress;

import java.util.concurrent.atomic.LongAdder;

/** A throughput point, or the regions of one name as a latency point. */
public final class Point {
    /**
     * A point's counters, or their change over a window.
     *
     * @param visits for a latency point, the regions that ended
     * @param nanos the virtual time that those regions took
     */
    public record Counts(String name, boolean latency, long visits, long arrivals, long nanos) {
        public Counts minus(Counts earlier) {
            return new Counts(
                    name, latency, visits - earlier.visits, arrivals - earlier.arrivals, nanos - earlier.nanos);
        }
    }

    final LongAdder visits = new LongAdder();
    final LongAdder arrivals = new LongAdder();
    final LongAdder nanos = new LongAdder();

    private final String name;
    private final boolean latency;

    Point(String name, boolean latency) {
        this.name = name;
        this.latency = latency;
    }

    public long visits() {
        return visits.sum();
    }

    Counts counts() {
        return new Counts(name, latency, visits.sum(), arrivals.sum(), nanos.sum());
    }
}
