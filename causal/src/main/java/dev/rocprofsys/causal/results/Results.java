package dev.rocprofsys.causal.results;

import dev.rocprofsys.causal.results.Curve.Prediction;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The experiments of any number of runs, from {@code .coz} files. Unknown records and fields are passed over. */
public final class Results {
    private static final int MAX_PROBLEMS = 10;

    private record Series(String selected, String point, Measure measure) {}

    private record Trial(String selected, int speedup) {}

    private record Experiment(Trial trial, double nanos, boolean endToEnd) {}

    private final Map<Series, TreeMap<Integer, TimePerVisit>> periods = new HashMap<>();
    private final Map<Trial, Integer> trials = new HashMap<>();
    private final Map<Location, Long> samples = new HashMap<>();
    private final List<String> problems = new ArrayList<>();
    private @Nullable Experiment current;

    private Results() {}

    /** Reads a {@code .coz} file, or all those in a folder and in its subfolder {@code causal}, which may be none. */
    public static Results read(Path fileOrFolder) throws IOException {
        Results results = new Results();
        if (Files.isDirectory(fileOrFolder)) {
            results.readFolder(fileOrFolder);
            results.readFolder(fileOrFolder.resolve("causal"));
        } else {
            results.readFile(fileOrFolder);
        }
        return results;
    }

    /** One for each pair of code and point that has a baseline and another speedup, by point and then by name. */
    public List<Curve> curves() {
        List<Curve> curves = new ArrayList<>();
        periods.forEach((series, bySpeedup) -> {
            TimePerVisit baseline = bySpeedup.get(0);
            if (baseline == null || !baseline.isKnown()) {
                return;
            }
            List<Prediction> predictions = bySpeedup.tailMap(1).entrySet().stream()
                    .filter(entry -> entry.getValue().isKnown())
                    .map(entry -> entry.getValue().against(baseline, entry.getKey()))
                    .toList();
            if (!predictions.isEmpty()) {
                curves.add(
                        new Curve(series.selected, series.point, series.measure, baseline.experiments(), predictions));
            }
        });
        curves.sort(
                Comparator.comparing(Curve::measure).thenComparing(Curve::point).thenComparing(Curve::selected));
        return curves;
    }

    public int experiments() {
        return trials.values().stream().mapToInt(Integer::intValue).sum();
    }

    public int experiments(String selected, int speedup) {
        return trials.getOrDefault(new Trial(selected, speedup), 0);
    }

    /** How often each place was seen running, in the runs that ended in good order. */
    public Map<Location, Long> samples() {
        return Map.copyOf(samples);
    }

    /** The first few lines that could not be read, each with its place and the reason. All others count. */
    public List<String> problems() {
        return List.copyOf(problems);
    }

    private void readFolder(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.sorted().toList()) {
                    if (file.toString().endsWith(".coz") && Files.isRegularFile(file)) {
                        readFile(file);
                    }
                }
            }
        }
    }

    private void readFile(Path file) throws IOException {
        current = null;
        try (BufferedReader in =
                new BufferedReader(new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8))) {
            int number = 1;
            for (String line = in.readLine(); line != null; line = in.readLine(), number++) {
                try {
                    add(CozLine.parse(line));
                } catch (IllegalArgumentException e) {
                    if (problems.size() < MAX_PROBLEMS) {
                        problems.add(file + ":" + number + ": " + e.getMessage());
                    }
                }
            }
        }
    }

    private void add(CozLine line) {
        switch (line.type()) {
            case "startup" -> current = null;
            case "experiment" -> {
                // If this line is damaged, its points must not go to the experiment before it.
                current = null;
                Trial trial = new Trial(line.text("selected"), (int) Math.round(100 * line.number("speedup")));
                current = new Experiment(trial, line.number("duration"), line.has("end-to-end"));
                trials.merge(trial, 1, Integer::sum);
            }
            // Early versions of Coz, and JCoz, call a throughput point a progress point.
            case "throughput-point", "progress-point", "latency-point" -> {
                if (current != null) {
                    addPoint(current, line);
                }
            }
            case "samples" -> {
                if (line.has("function")) {
                    Location place = new Location(line.text("function"), line.text("file"), (int) line.number("line"));
                    samples.merge(place, (long) line.number("count"), Long::sum);
                }
            }
            default -> {}
        }
    }

    private void addPoint(Experiment experiment, CozLine line) {
        boolean latency = line.type().equals("latency-point");
        Measure measure = latency ? Measure.LATENCY : experiment.endToEnd ? Measure.RUN_TIME : Measure.THROUGHPUT;
        // Little's law: the time spent in a region is the mean number in flight, times the time that passed.
        double inFlight = latency ? line.number(line.has("in-flight") ? "in-flight" : "difference") : 1;
        double nanos = inFlight * experiment.nanos;
        long visits = (long) line.number(latency ? "departures" : "delta");
        periods.computeIfAbsent(
                        new Series(experiment.trial.selected, line.text("name"), measure), any -> new TreeMap<>())
                .computeIfAbsent(experiment.trial.speedup, any -> new TimePerVisit())
                .add(nanos, visits);
    }
}
