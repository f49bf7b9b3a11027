package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.overhead.Applications;
import dev.rocprofsys.benchmarks.overhead.Comparison;
import dev.rocprofsys.benchmarks.overhead.Estimate;
import dev.rocprofsys.benchmarks.overhead.Profiler;
import dev.rocprofsys.benchmarks.overhead.Usage;
import dev.rocprofsys.benchmarks.programs.Hello;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The CPU time and memory of a whole application, under each profiler. */
record ApplicationCost(String name, String program, Input input) implements Measurement {
    /** Prepares the program's arguments. */
    interface Input {
        List<String> in(Lab lab) throws IOException;
    }

    static ApplicationCost h2() {
        return new ApplicationCost("h2", "H2Bank", lab -> List.of());
    }

    static ApplicationCost lucene() {
        return new ApplicationCost("lucene", "LuceneSearch", lab -> List.of());
    }

    static ApplicationCost javac() {
        return new ApplicationCost("javac", "Javac", CommonsMath::javacArguments);
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        if (!Applications.areBuilt(lab)) {
            return List.of(Applications.NOT_BUILT);
        }
        List<String> arguments = input.in(lab);
        // Only the first run of a build weaves the JDK's classes, which the benchmark "startup" measures.
        lab.run(Hello.class, lab.agent()).orThrow();
        Comparison<Usage> runs = Comparison.inRounds(
                10, profiler -> Usage.of(lab, Applications.arguments(lab, profiler, program, arguments)));

        List<Row> rows = new ArrayList<>(runs.ratios("Process CPU", "ms", Usage::cpuMillis));
        Estimate overJfr = runs.agentOver(Profiler.JFR, Usage::cpuMillis);
        double ours = runs.agentOver(Profiler.NONE, Usage::cpuMillis).mean();
        double jfrs = ours / overJfr.mean();
        rows.add(overJfr.asRatioIn(Row.of("Process CPU: rocprof-sys", ""), "JFR")
                .withTarget("adds half of what JFR adds", ours - 1 <= (jfrs - 1) / 2));
        rows.addAll(runs.addedMemory(Usage::megabytes));
        return rows;
    }
}
