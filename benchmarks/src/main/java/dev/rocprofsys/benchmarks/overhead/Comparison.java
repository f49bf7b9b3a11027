package dev.rocprofsys.benchmarks.overhead;

import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Samples;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;

/** The results of one measurement under each profiler, taken in turns. */
public final class Comparison<T> {
    private static final int MOST_ADDED_MEGABYTES = 100;

    private final Map<Profiler, List<T>> results = new EnumMap<>(Profiler.class);

    public interface Trial<T> {
        T under(Profiler profiler) throws Exception;
    }

    private Comparison() {}

    public static <T> Comparison<T> inRounds(int count, Trial<T> trial) throws Exception {
        Comparison<T> comparison = new Comparison<>();
        Rounds rounds = new Rounds(count);
        for (Profiler profiler : Profiler.values()) {
            comparison.results.put(profiler, rounds.add(() -> trial.under(profiler)));
        }
        rounds.run();
        return comparison;
    }

    public static <T> Comparison<T> once(Trial<T> trial) throws Exception {
        Comparison<T> comparison = new Comparison<>();
        for (Profiler profiler : Profiler.values()) {
            comparison.results.put(profiler, List.of(trial.under(profiler)));
        }
        return comparison;
    }

    private Samples samples(Profiler profiler, ToDoubleFunction<T> figure) {
        return Samples.of(Objects.requireNonNull(results.get(profiler)), figure);
    }

    /** The agent's figure over that of another. */
    public Estimate agentOver(Profiler other, ToDoubleFunction<T> figure) {
        return Estimate.ofRatio(samples(Profiler.AGENT, figure), samples(other, figure));
    }

    /** A row for each profiler, with its ratio to none. */
    public List<Row> ratios(String what, String unit, ToDoubleFunction<T> figure) {
        List<Row> rows = new ArrayList<>();
        Samples floor = samples(Profiler.NONE, figure);
        for (Profiler profiler : Profiler.values()) {
            Samples samples = samples(profiler, figure);
            Row row = Row.of(what + ": " + profiler.label, samples, unit);
            rows.add(
                    profiler == Profiler.NONE
                            ? row
                            : Estimate.ofRatio(samples, floor).asRatioIn(row, "none"));
        }
        return rows;
    }

    public List<Row> addedMemory(ToDoubleFunction<T> megabytes) {
        List<Row> rows = new ArrayList<>();
        Samples floor = samples(Profiler.NONE, megabytes);
        for (Profiler profiler : List.of(Profiler.AGENT, Profiler.JFR, Profiler.ASYNC)) {
            Estimate added = Estimate.of(samples(profiler, megabytes).minus(floor));
            Row row = added.asRow("Added memory: " + profiler.label, "MB");
            rows.add(
                    profiler == Profiler.AGENT
                            ? row.withTarget("at most " + MOST_ADDED_MEGABYTES, added.mean() <= MOST_ADDED_MEGABYTES)
                            : row);
        }
        return rows;
    }
}
