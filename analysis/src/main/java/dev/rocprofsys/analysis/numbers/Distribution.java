package dev.rocprofsys.analysis.numbers;

import java.util.Arrays;

/** Percentiles by nearest rank. All are 0 if there are no values. */
public record Distribution(long p50, long p99, long max) {
    /** Sorts the array. */
    public static Distribution of(long[] values) {
        Arrays.sort(values);
        return new Distribution(percentile(values, 50), percentile(values, 99), percentile(values, 100));
    }

    private static long percentile(long[] sorted, int percent) {
        return sorted.length == 0 ? 0 : sorted[(int) ((sorted.length * (long) percent + 99) / 100) - 1];
    }
}
