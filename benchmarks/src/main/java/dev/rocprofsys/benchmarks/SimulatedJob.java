package dev.rocprofsys.benchmarks;

import dev.rocprofsys.perfetto.testing.SimulatedRank;
import dev.rocprofsys.perfetto.testing.SimulatedRank.HostClock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A ring of ranks that exchange a message with both neighbours in each step. Every other host's wall clock is 5 s ahead,
 * and the clocks drift by up to 50 ppm either way.
 */
record SimulatedJob(int ranks, int ranksPerHost, int steps, long stepNanos) {
    private static final long SKEW_NANOS = 5_000_000_000L;
    private static final double[] PARTS_PER_MILLION = {0, 50, -50, 20, -35};
    private static final long LATENCY_NANOS = 2_000;
    private static final long JITTER_NANOS = 8_000;

    long messages() {
        return 2L * ranks * steps;
    }

    void writeTo(Path folder) {
        IntStream.range(0, ranks).parallel().forEach(rank -> {
            try {
                write(folder.resolve("perfetto-trace-" + rank + ".proto"), rank);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private void write(Path file, int rank) throws IOException {
        int host = rank / ranksPerHost;
        HostClock clock = new HostClock(
                (1000L + 37L * host) * 1_000_000_000,
                host % 2 * SKEW_NANOS,
                PARTS_PER_MILLION[host % PARTS_PER_MILLION.length]);
        SplittableRandom random = new SplittableRandom(rank);
        try (SimulatedRank out = new SimulatedRank(file, rank, clock)) {
            for (int step = 0; step < steps; step++) {
                long start = step * stepNanos + 1000;
                long first = start + 1000 + LATENCY_NANOS + random.nextLong(JITTER_NANOS);
                long second = first + 500 + random.nextLong(JITTER_NANOS);
                out.send(start, start + 400, arrow(step, rank, 0));
                out.send(start + 500, start + 900, arrow(step, rank, 1));
                out.receive(start + 1000, first, arrow(step, (rank + 1) % ranks, 0));
                out.receive(first + 100, second, arrow(step, (rank + ranks - 1) % ranks, 1));
            }
        }
    }

    private long arrow(int step, int sender, int side) {
        return 1 + 2 * ((long) step * ranks + sender) + side;
    }
}
