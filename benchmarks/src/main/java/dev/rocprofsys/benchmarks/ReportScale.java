package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.harness.Samples;
import dev.rocprofsys.benchmarks.programs.ManySlices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The whole {@code report} command with its page, in a heap of 256 MB, on traces that the agent recorded. */
final class ReportScale implements Measurement {
    private static final int SLICES = 10_000_000;

    @Override
    public String name() {
        return "report";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        Path tenth = record(lab, SLICES / 10);
        Path whole = record(lab, SLICES);
        Rounds rounds = new Rounds(3);
        List<Run> small = rounds.add(() -> report(lab, tenth));
        List<Run> large = rounds.add(() -> report(lab, whole));
        rounds.run();

        Samples seconds = Samples.of(large, run -> run.wallMillis() / 1000);
        Samples growth = Samples.of(large, Run::wallMillis).over(Samples.of(small, Run::wallMillis));
        Samples progress =
                Samples.of(large, run -> run.numbersAfter("Reading: ").size());
        Samples pages = Samples.of(List.of(Files.size(pageOf(tenth)), Files.size(pageOf(whole))), size -> size / 1e6);
        return List.of(
                Row.of("10 million slices (" + Row.number(Files.size(whole) / 1e6) + " MB)", seconds, "s")
                        .withTarget("at most 5 s", seconds.median() <= 5),
                Row.of("The same, over 1 million", growth, "x").withTarget("at most 12 x", growth.median() <= 12),
                Row.of("Progress", progress, "lines").withTarget("some", progress.min() > 0),
                Row.of("Their pages", pages, "MB").withTarget("under 5 MB", pages.max() < 5));
    }

    private static Path record(Lab lab, int slices) throws IOException, InterruptedException {
        Path trace = lab.newFolder().resolve("trace.proto");
        String agent = lab.agent(
                "use_pid=off", "perfetto_file=" + trace, "throttle=off", "buffer_memory_mb=1024", Lab.NO_SIZE_LIMIT);
        Run run =
                lab.run(ManySlices.class, agent, "-Xmx2g", "-Dslices=" + slices).orThrow();
        if (run.output().droppedEvents() > 0) {
            throw new IllegalStateException("the trace lacks slices:\n" + run.console());
        }
        return trace;
    }

    private static Run report(Lab lab, Path trace) throws IOException, InterruptedException {
        String jar = lab.agentJar().toString();
        return lab.java(
                        Map.of(),
                        List.of("-Xmx256m", "-jar", jar, "report", trace.toString(), "--html=" + pageOf(trace)))
                .orThrow();
    }

    private static Path pageOf(Path trace) {
        return trace.resolveSibling("report.html");
    }
}
