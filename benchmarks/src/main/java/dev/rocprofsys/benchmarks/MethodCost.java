package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Fork;
import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.harness.Samples;
import dev.rocprofsys.benchmarks.micro.Calls;
import dev.rocprofsys.benchmarks.programs.TinyMethods;
import java.util.List;

/** One traced call beside other tracers' calls, and a loop over tiny methods that are all selected. */
final class MethodCost implements Measurement {
    private static final String CALL = "againstTheClock";

    @Override
    public String name() {
        return "method";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        String method = Calls.class.getName() + "::traced";
        boolean jfrTraces = Runtime.version().feature() >= 25;
        String jfrOption =
                "-XX:StartFlightRecording:settings=none,+jdk.MethodTrace#enabled=true,+jdk.MethodTrace#stackTrace=false,+jdk.MethodTrace#filter="
                        + method;
        String asyncOption = "-agentpath:" + lab.asyncProfiler() + "=start,nostop,trace=" + method.replace("::", ".")
                + ",file=" + lab.newFolder().resolve("calls.jfr");
        Rounds rounds = new Rounds(3);
        List<Fork> ours = rounds.add(() ->
                lab.fork(Calls.class, CALL, lab.recorder("instrument=" + method, "throttle=off", Lab.NO_SIZE_LIMIT)));
        List<Fork> jfr = jfrTraces ? rounds.add(() -> lab.fork(Calls.class, CALL, jfrOption)) : List.of();
        List<Fork> async = rounds.add(() -> lab.fork(Calls.class, CALL, asyncOption));
        List<Run> plain = rounds.add(() -> lab.run(TinyMethods.class).orThrow());
        List<Run> selected =
                rounds.add(() -> lab.run(TinyMethods.class, lab.recorder("instrument=" + TinyMethods.class.getName()))
                        .orThrow());
        rounds.run();

        Samples dropped = Samples.of(ours, fork -> fork.output().droppedEvents());
        Samples slowdown = millis(selected).over(millis(plain));
        return List.of(
                RegionCost.time("One traced call", ours)
                        .withTarget(
                                "at most 1.15 x", Samples.of(ours, Fork::ratio).median() <= 1.15),
                Row.of("Dropped", dropped, "events").withTarget("all on disk", dropped.max() == 0),
                jfrTraces
                        ? RegionCost.time("JFR method trace, no stack", jfr)
                        : Row.of("JFR method trace", "needs JDK 25"),
                RegionCost.time("async-profiler trace, with a stack", async),
                Row.of("Loop over tiny methods, all selected", millis(selected), "ms")
                        .withRatio(slowdown, "no agent")
                        .withTarget("at most 1.1 x", slowdown.median() <= 1.1));
    }

    private static Samples millis(List<Run> runs) {
        return Samples.of(runs, run -> run.numberAfter("ms="));
    }
}
