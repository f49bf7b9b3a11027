package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.harness.Samples;
import dev.rocprofsys.benchmarks.programs.EmptyKernels;
import java.util.List;

/** What tracing adds to the round trip of an empty kernel. It needs an OpenCL driver. */
final class OpenClLaunchCost implements Measurement {

    @Override
    public String name() {
        return "opencl-launch";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        Rounds rounds = new Rounds(5);
        List<Run> runs =
                rounds.add(() -> lab.run(EmptyKernels.class, lab.recorder()).orThrow());
        rounds.run();

        Samples plain = Samples.of(runs, run -> run.numberAfter("plain="));
        Samples traced = Samples.of(runs, run -> run.numberAfter("traced="));
        Samples ratio = traced.over(plain);
        boolean complete = runs.stream().noneMatch(run -> run.console().contains("Missing from the trace"));
        return List.of(
                Row.of("Floor: enqueue and finish, untraced", plain, "us"),
                Row.of("Traced", traced, "us")
                        .withRatio(ratio, "floor")
                        .withTarget("at most 1.1 x, nothing lost", ratio.median() <= 1.1 && complete),
                Row.of(
                        "CPU time of the agent's threads",
                        Samples.of(runs, run -> run.numberAfter("background=")),
                        "us a launch"));
    }
}
