package dev.rocprofsys.core.profile;

/** A summary of durations in nanoseconds. Every figure is 0 while there are too few of them to tell. */
final class Stats {
    private long count;
    private long sum;
    private long min;
    private long max;
    private double squares;

    void add(long nanos) {
        min = count == 0 ? nanos : Math.min(min, nanos);
        max = Math.max(max, nanos);
        sum += nanos;
        squares += (double) nanos * nanos;
        count++;
    }

    long count() {
        return count;
    }

    long sum() {
        return sum;
    }

    long min() {
        return min;
    }

    long max() {
        return max;
    }

    double squares() {
        return squares;
    }

    double mean() {
        return count == 0 ? 0 : (double) sum / count;
    }

    /** The sample variance, held at 0 or above, since rounding can make it negative for equal durations. */
    double variance() {
        return count < 2 ? 0 : Math.max(0, (squares - sum * mean()) / (count - 1));
    }
}
