package dev.rocprofsys.core.event;

/** The buckets of a histogram of latencies. Each doubling has 32, so a bucket is at most 3% wide. */
public final class LatencyBuckets {
    /** The last bucket takes all that is longer than an hour or so. */
    public static final int COUNT = 28 << 5;

    private static final int PRECISION_BITS = 5;
    /** The finest bucket is about a microsecond wide. */
    private static final int UNIT_BITS = 10;

    private LatencyBuckets() {}

    public static int of(long nanos) {
        long units = Math.max(0, nanos) >> UNIT_BITS;
        int shift = Math.max(0, Long.SIZE - 1 - PRECISION_BITS - Long.numberOfLeadingZeros(units));
        return (int) Math.min(COUNT - 1, ((long) shift << PRECISION_BITS) + (units >> shift));
    }

    /** The shortest latency in a bucket. */
    public static long startOf(int bucket) {
        int shift = Math.max(0, (bucket >> PRECISION_BITS) - 1);
        return (bucket - ((long) shift << PRECISION_BITS)) << shift << UNIT_BITS;
    }
}
