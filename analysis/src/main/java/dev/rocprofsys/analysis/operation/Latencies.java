package dev.rocprofsys.analysis.operation;

import dev.rocprofsys.core.event.LatencyBuckets;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A histogram of the latencies of one operation. */
public final class Latencies {
    /** More than any service sees, and too little for a sum to overflow. */
    private static final long MAX_COUNT = 1L << 44;
    /** Requests that follow each other share their circumstances, so more than these say no more about another run. */
    private static final int MOST_INDEPENDENT = 1000;

    private final Map<Integer, Long> counts = new TreeMap<>();
    private long count;

    public void add(long nanos) {
        add(LatencyBuckets.of(nanos), 1);
    }

    /** Passes over what only a damaged trace can hold. */
    void add(int bucket, long more) {
        if (bucket >= 0 && bucket < LatencyBuckets.COUNT && more > 0 && more < MAX_COUNT - count) {
            counts.merge(bucket, more, Long::sum);
            count += more;
        }
    }

    public long count() {
        return count;
    }

    public double totalNanos() {
        return counts.entrySet().stream()
                .mapToDouble(bucket -> bucket.getValue() * within(bucket.getKey(), 0.5))
                .sum();
    }

    /** The latency that this share of all does not pass, or 0 if there are none. */
    public long quantile(double share) {
        long rank = Math.max(1, Math.min(count, (long) Math.ceil(share * count)));
        for (Map.Entry<Integer, Long> bucket : counts.entrySet()) {
            if (rank <= bucket.getValue()) {
                return Math.round(within(bucket.getKey(), (rank - 0.5) / bucket.getValue()));
            }
            rank -= bucket.getValue();
        }
        return 0;
    }

    /** The standard error of a quantile, from the spread of the latencies around it. */
    public double errorOf(double share) {
        double ranks = 2 * Math.sqrt(share * (1 - share) / Math.max(1, Math.min(count, MOST_INDEPENDENT)));
        return (quantile(share + ranks) - quantile(share - ranks)) / 4.0;
    }

    /** Latencies of one class differ by at most a fifth. */
    static int classOf(long nanos) {
        return LatencyBuckets.of(nanos) >> 3;
    }

    long countInClass(int number) {
        return IntStream.range(number << 3, (number + 1) << 3)
                .mapToLong(bucket -> counts.getOrDefault(bucket, 0L))
                .sum();
    }

    private static double within(int bucket, double part) {
        long start = LatencyBuckets.startOf(bucket);
        return start + part * (LatencyBuckets.startOf(bucket + 1) - start);
    }
}
