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

/** Eclipse's compiler with every one of its methods selected, on the 990 sources of Commons Math. */
final class CompilerSlowdown implements Measurement {
    @Override
    public String name() {
        return "compiler";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        Path sources = CommonsMath.sources(lab);
        Rounds rounds = new Rounds(3);
        List<Run> plain = rounds.add(() -> compile(lab, sources));
        List<Run> traced = rounds.add(() -> compile(lab, sources, lab.agent("instrument=org.eclipse.*")));
        rounds.run();

        Samples slowdown = Samples.of(traced, Run::wallMillis).over(Samples.of(plain, Run::wallMillis));
        Samples size = Samples.of(traced, run -> run.output().traceMegabytes());
        return List.of(
                Row.of("Floor: no agent", Samples.of(plain, Run::wallMillis), "ms"),
                Row.of("Every method selected", Samples.of(traced, Run::wallMillis), "ms")
                        .withRatio(slowdown, "floor")
                        .withTarget("at most 1.5 x", slowdown.median() <= 1.5),
                Row.of("Trace", size, "MB").withTarget("at most 50 MB", size.min() > 0 && size.max() <= 50),
                Row.of(
                        "Dropped, or past the size limit",
                        Samples.of(traced, run -> run.output().droppedEvents()),
                        "events"));
    }

    private static Run compile(Lab lab, Path sources, String... options) throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of(
                "-jar",
                lab.peer("ecj.jar").toString(),
                "-17",
                "-nowarn",
                "-encoding",
                "UTF-8",
                "-d",
                "none",
                sources.toString()));
        return lab.java(Map.of(), arguments).orThrow();
    }
}
