package dev.rocprofsys.benchmarks.harness;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * One fork of JMH, whose iterations alternate between a floor and an operation (see {@link Turns}). The figures are
 * medians over those pairs.
 *
 * @param ratio the operation's time over that of the floor just before it
 * @param allocatedBytes for one operation, on all threads
 * @param operations those of the measured turns, without the warm-up
 */
public record Fork(
        double nanos, double floorNanos, double ratio, double allocatedBytes, long operations, Output output) {
    private static final int WARM_UP_PAIRS = 10;
    private static final int PAIRS = 7;
    private static final TimeValue TURN = TimeValue.milliseconds(50);

    static Fork of(Lab lab, String benchmark, String... jvmOptions) throws IOException, RunnerException {
        Options options = new OptionsBuilder()
                .include(Pattern.quote(benchmark) + "$")
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .forks(1)
                .jvmArgs(jvmOptions)
                .warmupIterations(2 * WARM_UP_PAIRS)
                .warmupTime(TURN)
                .measurementIterations(2 * PAIRS)
                .measurementTime(TURN)
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        BenchmarkResult result = new Runner(options).runSingle().getAggregatedResult();
        List<IterationResult> floors = new ArrayList<>();
        List<IterationResult> operations = new ArrayList<>();
        for (IterationResult turn : result.getIterationResults()) {
            (floors.size() == operations.size() ? floors : operations).add(turn);
        }
        Samples nanos = Samples.of(operations, Fork::nanosIn);
        Samples floorNanos = Samples.of(floors, Fork::nanosIn);
        return new Fork(
                nanos.median(),
                floorNanos.median(),
                nanos.over(floorNanos).median(),
                Samples.of(operations, Fork::allocatedIn).median(),
                operations.stream()
                        .mapToLong(turn -> turn.getMetadata().getMeasuredOps())
                        .sum(),
                lab.takeOutput());
    }

    private static double nanosIn(IterationResult turn) {
        return turn.getPrimaryResult().getScore();
    }

    private static double allocatedIn(IterationResult turn) {
        return Objects.requireNonNull(turn.getSecondaryResults().get("gc.alloc.rate.norm"))
                .getScore();
    }
}
