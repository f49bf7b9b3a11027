package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.harness.Samples;
import dev.rocprofsys.benchmarks.programs.Patterns;
import dev.rocprofsys.benchmarks.programs.Patterns.Pattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What the default settings cost programs that use concurrency hard. Any agent makes virtual threads slower. */
final class PatternSlowdown implements Measurement {
    /** These do little but wait for each other, which has a stricter target. */
    private static final Set<Pattern> WAITING = Set.of(Pattern.QUEUE, Pattern.LOCK, Pattern.MONITOR);

    private static final Set<Pattern> VIRTUAL = Set.of(Pattern.VIRTUAL_THREADS, Pattern.SLEEPING_VIRTUAL_THREADS);

    @Override
    public String name() {
        return "patterns";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        String emptyAgent = "-javaagent:" + StartUp.writeHelloJar(lab.newFolder());
        List<Row> rows = new ArrayList<>();
        for (Pattern pattern : Pattern.values()) {
            if (Runtime.version().feature() >= 21 || !VIRTUAL.contains(pattern)) {
                rows.add(measure(lab, pattern, emptyAgent));
            }
        }
        return rows;
    }

    private static Row measure(Lab lab, Pattern pattern, String emptyAgent) throws Exception {
        String choice = "-Dpattern=" + pattern;
        Rounds rounds = new Rounds(3);
        List<Run> floor =
                rounds.add(() -> lab.run(Patterns.class, choice, emptyAgent).orThrow());
        List<Run> traced =
                rounds.add(() -> lab.run(Patterns.class, choice, lab.agent()).orThrow());
        rounds.run();

        Samples time = Samples.of(traced, run -> run.numberAfter("ms="));
        Samples ratio = time.over(Samples.of(floor, run -> run.numberAfter("ms=")));
        double target = WAITING.contains(pattern) ? 1.05 : 1.25;
        boolean whole = traced.stream().allMatch(run -> run.output().droppedEvents() == 0);
        return Row.of(pattern.name().toLowerCase(Locale.ROOT).replace('_', ' '), time, "ms")
                .withRatio(ratio, "an empty agent")
                .withTarget("at most " + target + " x, none lost", whole && ratio.median() <= target);
    }
}
