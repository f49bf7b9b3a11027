package dev.rocprofsys.analysis.numbers;

import java.util.Random;
import java.util.stream.LongStream;

/** Percentiles by nearest rank. All are 0 if there are no values. */
public record Distribution(long p50, long p99, long max) {
    /** Of more values, the percentiles are those of a random sample of this size. */
    private static final int MOST_SORTED = 1_000_000;

    public static Distribution of(LongStream values) {
        Longs all = new Longs();
        values.forEach(all::add);
        long[] sorted = all.size() <= MOST_SORTED
                ? all.sorted()
                : new Random(1)
                        .ints(MOST_SORTED, 0, all.size())
                        .mapToLong(all::get)
                        .sorted()
                        .toArray();
        return new Distribution(
                percentile(sorted, 50),
                percentile(sorted, 99),
                all.stream().max().orElse(0));
    }

    private static long percentile(long[] sorted, int percent) {
        return sorted.length == 0 ? 0 : sorted[(int) ((sorted.length * (long) percent + 99) / 100) - 1];
    }
}
