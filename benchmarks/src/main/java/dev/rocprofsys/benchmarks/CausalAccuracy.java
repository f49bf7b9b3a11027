package dev.rocprofsys.benchmarks;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.harness.Samples;
import dev.rocprofsys.benchmarks.programs.Shortened;
import dev.rocprofsys.causal.results.Curve.Prediction;
import dev.rocprofsys.causal.results.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Causal predictions against the gain from really shortening the method. {@code -Dworkloads=a,b} runs only those. */
final class CausalAccuracy implements Measurement {
    private static final double TOLERANCE = 5;
    private static final int SECONDS = 16;
    private static final String END_TO_END = "end-to-end";

    /** What a method of the program stands for, and whether it is off the critical path. */
    private record Change(String method, int speedup, String role, boolean offPath) {
        String spelling() {
            return method + ":" + speedup;
        }
    }

    private record Workload(String name, String title, List<Change> changes) {
        Workload(String name, String title, Change... changes) {
            this(name, title, List.of(changes));
        }
    }

    private static final List<Workload> WORKLOADS = List.of(
            new Workload("barrier", "Barrier", on(10, "slower side"), on(40, "slower side"), off(40, "faster side")),
            new Workload(END_TO_END, "Barrier, end to end", on(10, "slower side"), on(40, "slower side")),
            new Workload("monitor", "Monitor", on(50, "critical section"), off(50, "work outside it")),
            new Workload("lock", "ReentrantLock", on(50, "critical section"), off(50, "work outside it")),
            new Workload("pipeline", "Bounded queue", on(50, "consumer"), off(50, "producer")),
            new Workload(
                    "stream", "Parallel stream", on(50, "element"), new Change("second", 50, "serial part", false)),
            new Workload("virtual", "Virtual threads", on(50, "longest task"), off(50, "shorter task")),
            new Workload("latency", "Latency point", on(50, "server"), off(50, "unrelated thread")));

    @Override
    public String name() {
        return "causal";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        List<Row> rows = new ArrayList<>();
        List<Long> baselineDelays = new ArrayList<>();
        for (Workload workload : chosen()) {
            if (workload.name.equals("virtual") && Runtime.version().feature() < 21) {
                rows.add(Row.of(workload.title, "needs JDK 21"));
                continue;
            }
            Path file = lab.newFolder().resolve("experiments");
            Function<Change, Double> truth =
                    workload.name.equals(END_TO_END) ? runWhole(lab, workload, file) : runLooping(lab, workload, file);
            Results results = Results.read(Path.of(file + ".coz"));
            for (Change change : workload.changes) {
                rows.add(compare(workload, change, results, truth.apply(change)));
            }
            baselineDelays.addAll(baselineDelays(Path.of(file + ".json")));
        }
        long delay = baselineDelays.stream().mapToLong(Long::longValue).sum();
        if (!baselineDelays.isEmpty()) {
            rows.add(Row.of("Delay in " + baselineDelays.size() + " experiments at 0%", delay + " ns")
                    .withTarget("none", delay == 0));
        }
        return rows;
    }

    private static List<Workload> chosen() {
        List<String> known = WORKLOADS.stream().map(Workload::name).toList();
        List<String> names =
                List.of(System.getProperty("workloads", String.join(",", known)).split(",", -1));
        if (!known.containsAll(names)) {
            throw new IllegalArgumentException("The workloads are " + String.join(",", known));
        }
        return names.stream().map(name -> WORKLOADS.get(known.indexOf(name))).toList();
    }

    private static Function<Change, Double> runLooping(Lab lab, Workload workload, Path file) throws Exception {
        String program = "-Dworkload=" + workload.name;
        String speedups = "0," + joined(workload, change -> Integer.toString(change.speedup));
        lab.run(Shortened.class, agent(lab, file, "first;second", speedups, false), program, "-Dseconds=" + SECONDS)
                .orThrow();
        Run real = lab.run(Shortened.class, program, "-Dshorten=first:0," + joined(workload, Change::spelling))
                .orThrow();
        Function<String, Samples> periods = change -> Samples.of(real.numbersAfter(change + " period "), each -> each);
        return change -> gain(periods.apply(change.spelling()), periods.apply("first:0"));
    }

    private static Function<Change, Double> runWhole(Lab lab, Workload workload, Path file) throws Exception {
        Rounds rounds = new Rounds(3);
        List<Run> unchanged = addWholeRuns(rounds, lab, file, 0);
        Map<Change, List<Run>> changed = workload.changes.stream()
                .collect(Collectors.toMap(change -> change, change -> addWholeRuns(rounds, lab, file, change.speedup)));
        rounds.run();
        return change -> gain(
                Samples.of(changed.getOrDefault(change, List.of()), Run::wallMillis),
                Samples.of(unchanged, Run::wallMillis));
    }

    /** Adds an experiment and a real run, and returns the results of the real one. */
    private static List<Run> addWholeRuns(Rounds rounds, Lab lab, Path file, int speedup) {
        String program = "-Dworkload=barrier";
        String turns = "-Dturns=200";
        String agent = agent(lab, file, "first", Integer.toString(speedup), true);
        rounds.add(() -> lab.run(Shortened.class, agent, program, turns).orThrow());
        return rounds.add(() -> lab.run(Shortened.class, program, turns, "-Dshorten=first:" + speedup)
                .orThrow());
    }

    private static String agent(Lab lab, Path file, String scope, String speedups, boolean endToEnd) {
        return lab.agent(
                "mode=causal",
                "causal_file=" + file,
                "causal_function_scope=" + scope,
                "causal_fixed_speedup=" + speedups,
                "causal_end_to_end=" + endToEnd);
    }

    private static Row compare(Workload workload, Change change, Results results, double truth) {
        String what = workload.title + ": " + change.role + " " + change.speedup + "% faster";
        Prediction predicted = results.curves().stream()
                .filter(curve -> curve.selected().endsWith("." + change.method))
                .flatMap(curve -> curve.predictions().stream())
                .filter(prediction -> prediction.speedup() == change.speedup)
                .findAny()
                .orElse(null);
        String target = "within 5 points" + (change.offPath ? ", and of 0" : "");
        if (predicted == null) {
            return Row.of(what, "no prediction").withTarget(target, false);
        }
        String figures = String.format(
                Locale.ROOT,
                "%.1f (%.1f to %.1f), really %.1f",
                predicted.gain(),
                predicted.low(),
                predicted.high(),
                truth);
        boolean holds = Math.abs(predicted.gain() - truth) <= TOLERANCE
                && (!change.offPath || Math.abs(predicted.gain()) <= TOLERANCE);
        return Row.of(what, figures).withTarget(target, holds);
    }

    private static List<Long> baselineDelays(Path json) throws IOException {
        List<Long> delays = new ArrayList<>();
        JsonObject all = JsonParser.parseString(Files.readString(json)).getAsJsonObject();
        for (JsonElement run :
                all.getAsJsonObject("rocprofsys").getAsJsonObject("causal").getAsJsonArray("records")) {
            for (JsonElement experiment : run.getAsJsonObject().getAsJsonArray("experiments")) {
                if (experiment.getAsJsonObject().get("virtual_speedup").getAsInt() == 0) {
                    delays.add(experiment.getAsJsonObject().get("total_delay").getAsLong());
                }
            }
        }
        return delays;
    }

    private static double gain(Samples times, Samples unchanged) {
        return 100 * (1 - times.over(unchanged).median());
    }

    private static String joined(Workload workload, Function<Change, String> part) {
        return workload.changes.stream().map(part).distinct().collect(Collectors.joining(","));
    }

    private static Change on(int speedup, String role) {
        return new Change("first", speedup, role, false);
    }

    private static Change off(int speedup, String role) {
        return new Change("second", speedup, role, true);
    }
}
