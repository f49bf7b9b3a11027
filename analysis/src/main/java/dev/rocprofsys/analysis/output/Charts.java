package dev.rocprofsys.analysis.output;

import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.Counter;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Timeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the page draws over time. Each series divides the run into the same number of equal steps.
 *
 * @param busy the mean number of busy threads
 * @param cpu the mean number of cores in use, if the trace has the process's counters
 * @param path the name that has most of each step on the critical path
 */
public record Charts(Json.Whole<Double> busy, Json.Whole<Double> cpu, Json.Whole<Stretch> path, List<Series> counters) {
    private static final int STEPS = 400;

    /** The process's clocks tick in steps of 10 ms. */
    private static final long CPU_WINDOW_NANOS = 100_000_000;

    /** From one step up to another. */
    public record Stretch(String name, int from, int to) {}

    /** A step without a reading is not a number. */
    public record Series(String name, String unit, Json.Whole<Double> values) {}

    static Charts of(Run run) {
        Timeline timeline = run.timeline();
        int steps = timeline.wall() < STEPS ? 0 : STEPS;
        List<Double> busy = new ArrayList<>();
        List<Double> cpu = new ArrayList<>();
        for (int step = 0; step < steps; step++) {
            long from = timeOf(timeline, step);
            long to = timeOf(timeline, step + 1);
            long margin = Math.max(0, CPU_WINDOW_NANOS - (to - from)) / 2;
            busy.add(rounded(run.activity().busy(from, to)));
            cpu.add(rounded(run.cpu().used(from - margin, to + margin) / (double) (to - from + 2 * margin)));
        }
        boolean manyProcesses = run.slices().with(Role.PROGRAM).limit(2).count() > 1;
        List<Series> counters =
                timeline.counters(name -> name.startsWith("GPU ") || name.equals("JVM Heap Used (S)")).stream()
                        .map(counter -> series(timeline, counter, manyProcesses))
                        .sorted(Comparator.comparing(Series::name))
                        .toList();
        return new Charts(
                new Json.Whole<>(busy),
                new Json.Whole<>(cpu.stream().anyMatch(cores -> cores > 0) ? cpu : List.of()),
                new Json.Whole<>(steps == 0 ? List.of() : path(run)),
                counters);
    }

    private static List<Stretch> path(Run run) {
        Timeline timeline = run.timeline();
        List<Tally<String>> names =
                Stream.generate(Tally<String>::new).limit(STEPS).toList();
        run.route().forEach(segment -> {
            for (int step = stepOf(timeline, segment.from()); step <= stepOf(timeline, segment.to()); step++) {
                long nanos = Math.min(segment.to(), timeOf(timeline, step + 1))
                        - Math.max(segment.from(), timeOf(timeline, step));
                names.get(step).add(segment.name(), Math.max(0, nanos));
            }
        });
        List<Stretch> stretches = new ArrayList<>();
        for (int step = 0; step < STEPS; step++) {
            String name = names.get(step).largestOr("");
            int last = stretches.size() - 1;
            int from = last >= 0 && stretches.get(last).name.equals(name) ? stretches.remove(last).from : step;
            stretches.add(new Stretch(name, from, step + 1));
        }
        return stretches;
    }

    private static Series series(Timeline timeline, Counter counter, boolean manyProcesses) {
        double[] sums = new double[STEPS];
        int[] counts = new int[STEPS];
        for (int i = 0; i < counter.size(); i++) {
            int step = stepOf(timeline, counter.time(i));
            sums[step] += counter.value(i);
            counts[step]++;
        }
        List<Double> means = IntStream.range(0, STEPS)
                .mapToObj(step -> rounded(sums[step] / counts[step]))
                .toList();
        String name = counter.name().replace(" (S)", "")
                + (manyProcesses ? " in " + counter.process().name() : "");
        return new Series(name, counter.unit(), new Json.Whole<>(means));
    }

    private static long timeOf(Timeline timeline, int step) {
        return timeline.start() + timeline.wall() / STEPS * step + timeline.wall() % STEPS * step / STEPS;
    }

    private static int stepOf(Timeline timeline, long time) {
        return (int) Math.max(0, Math.min(STEPS - 1, (time - timeline.start()) / (double) timeline.wall() * STEPS));
    }

    private static double rounded(double value) {
        return Math.rint(value * 100) / 100;
    }
}
