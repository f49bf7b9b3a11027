package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.harness.Samples;
import dev.rocprofsys.benchmarks.programs.TinyLeaves;
import java.util.Collections;
import java.util.List;

/** Recursive fork-join with leaves so small that recording each would swamp both the program and the trace. */
final class ForkJoinSlowdown implements Measurement {

    @Override
    public String name() {
        return "forkjoin";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        Rounds rounds = new Rounds(3);
        List<Run> plain = rounds.add(() -> lab.run(TinyLeaves.class).orThrow());
        List<Run> traced =
                rounds.add(() -> lab.run(TinyLeaves.class, lab.recorder()).orThrow());
        rounds.run();

        Samples size = Samples.of(traced, run -> run.output().traceMegabytes());
        return List.of(
                row("First round, before the throttle", first(traced), first(plain)),
                row("Fastest of four rounds", fastest(traced), fastest(plain)),
                Row.of("Trace", size, "MB").withTarget("under 20 MB", size.min() > 0 && size.max() < 20));
    }

    private static Row row(String what, Samples traced, Samples plain) {
        Samples ratio = traced.over(plain);
        return Row.of(what, traced, "ms")
                .withRatio(ratio, "no agent")
                .withTarget("at most 1.5 x", ratio.median() <= 1.5);
    }

    private static Samples fastest(List<Run> runs) {
        return Samples.of(runs, run -> Collections.min(run.numbersAfter("ms=")));
    }

    private static Samples first(List<Run> runs) {
        return Samples.of(runs, run -> run.numberAfter("ms="));
    }
}
