package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Fork;
import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Samples;
import dev.rocprofsys.benchmarks.micro.Regions;
import dev.rocprofsys.benchmarks.micro.Spans;
import java.nio.file.Files;
import java.util.List;

/**
 * One region, written to disk, beside its peers. PerfMark is measured only if {@code peers/perfmark-recorder.jar},
 * beside the benchmarks, holds the classes of its {@code impl}, {@code java7} and {@code java9} modules: its API alone
 * records nothing.
 */
final class RegionCost implements Measurement {
    /** Below one object in a hundred regions. The harness itself allocates a little in each iteration. */
    private static final double NO_BYTES = 0.16;

    @Override
    public String name() {
        return "region";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        boolean hasPerfMark = Files.exists(lab.peer("perfmark-recorder.jar"));
        Rounds rounds = new Rounds(3);
        List<Fork> ours = rounds.add(() -> lab.fork(Regions.class, "againstTheClock", lab.recorder(Lab.NO_SIZE_LIMIT)));
        List<Fork> jfr = rounds.add(() -> lab.fork(Spans.class, "jfr"));
        List<Fork> perfMark = hasPerfMark ? rounds.add(() -> lab.fork(Spans.class, "perfMark")) : List.of();
        List<Fork> openTelemetry = rounds.add(() -> lab.fork(Spans.class, "openTelemetry"));
        rounds.run();

        Samples ratio = Samples.of(ours, Fork::ratio);
        Samples overJfr = ratio.over(Samples.of(jfr, Fork::ratio));
        Samples allocated = Samples.of(ours, Fork::allocatedBytes);
        Samples dropped = Samples.of(ours, fork -> fork.output().droppedEvents());
        boolean written = ours.stream().allMatch(fork -> fork.output().traceBytes() > fork.operations());
        return List.of(
                Row.of("Floor: two `nanoTime` calls", Samples.of(ours, Fork::floorNanos), "ns"),
                time("One region", ours).withTarget("at most 1.15 x", ratio.median() <= 1.15),
                time("One region, beside JFR", ours)
                        .withRatio(overJfr, "JFR")
                        .withTarget("at most 1 x", overJfr.median() <= 1),
                Row.of("Allocation, on all threads", allocated, "B").withTarget("none", allocated.median() < NO_BYTES),
                Row.of("Dropped", dropped, "events").withTarget("all on disk", written && dropped.max() == 0),
                time("JFR event, no stack", jfr),
                hasPerfMark
                        ? time("PerfMark task, in memory", perfMark)
                        : Row.of("PerfMark task", "skipped: no recorder"),
                time("OpenTelemetry SDK span, counted", openTelemetry));
    }

    static Row time(String what, List<Fork> forks) {
        return Row.of(what, Samples.of(forks, Fork::nanos), "ns").withRatio(Samples.of(forks, Fork::ratio), "floor");
    }
}
