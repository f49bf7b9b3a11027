package dev.rocprofsys.example.faults;

import java.util.stream.IntStream;

/** Parses its records one by one, and only then scores them in parallel. */
public final class SerialPhase {
    private static final int RECORDS = Work.sized(512);

    private SerialPhase() {}

    public static void main(String[] args) throws Exception {
        Work.run(
                args,
                () -> score(parse(IntStream.range(0, RECORDS))),
                () -> score(parse(IntStream.range(0, RECORDS).parallel())));
    }

    private static long[] parse(IntStream records) {
        return records.mapToLong(record -> Work.compute(record, 5)).toArray();
    }

    private static long score(long[] parsed) {
        return IntStream.range(0, RECORDS)
                .parallel()
                .mapToLong(i -> Work.compute(parsed[i], 2))
                .sum();
    }
}
