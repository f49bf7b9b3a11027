package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.harness.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The cost of each example's first finding, over what its fix gains when no agent is there. */
final class FindingCosts implements Measurement {
    private static final String EXAMPLES =
            "SerialPhase,UnevenSplit,TinyTasks,StarvedPool,BlockedCommonPool,HotLock,GcPressure,SlowChild";

    @Override
    public String name() {
        return "findings";
    }

    /** The system property {@code examples} chooses some. */
    @Override
    public List<Row> run(Lab lab) throws Exception {
        List<Row> rows = new ArrayList<>();
        for (String example : System.getProperty("examples", EXAMPLES).split(",", -1)) {
            rows.add(measure(lab, example));
        }
        return rows;
    }

    private static Row measure(Lab lab, String example) throws Exception {
        Rounds rounds = new Rounds(3);
        List<Run> fixed = rounds.add(() -> start(lab, example, List.of(), "fixed"));
        List<Run> faulty = rounds.add(() -> start(lab, example, List.of()));
        List<Run> reports = rounds.add(() -> report(lab, example));
        rounds.run();

        Samples cost = Samples.of(reports, run -> run.numberAfter("\"cost_ns\": ") / 1e6);
        Samples ratio = cost.over(elapsed(faulty).minus(elapsed(fixed)));
        return Row.of(example, cost, "ms")
                .withRatio(ratio, "the real gain")
                .withTarget("within 10%", Math.abs(ratio.median() - 1) <= 0.1);
    }

    private static Run report(Lab lab, String example) throws IOException, InterruptedException {
        Path folder = lab.newFolder();
        start(lab, example, List.of(lab.agent("output_path=" + folder)));
        return lab.java(Map.of(), List.of("-jar", lab.agentJar().toString(), "report", "--json", folder.toString()))
                .orThrow();
    }

    private static Run start(Lab lab, String example, List<String> options, String... arguments)
            throws IOException, InterruptedException {
        List<String> line = new ArrayList<>(options);
        line.addAll(List.of("-cp", lab.source("examples/target/example.jar").toString()));
        line.add("dev.rocprofsys.example.faults." + example);
        line.addAll(List.of(arguments));
        return lab.java(Map.of(), line).orThrow();
    }

    private static Samples elapsed(List<Run> runs) {
        return Samples.of(runs, run -> run.numberAfter("elapsed_ms="));
    }
}
