package dev.rocprofsys.analysis.page;

import dev.rocprofsys.analysis.timeline.Counter;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Timeline;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A counter's mean in each of a run's equal steps. A step without a reading is not a number. */
record CounterSeries(String name, String unit, List<Double> values) {
    private static final int STEPS = 400;

    /** The GPUs' counters, and the heap. */
    static List<CounterSeries> of(Timeline timeline, int most) {
        Grid grid = Grid.of(timeline, STEPS);
        boolean manyProcesses = timeline.slices().with(Role.PROGRAM).limit(2).count() > 1;
        return timeline.counters(name -> name.startsWith("GPU ") || name.equals("JVM Heap Used (S)")).stream()
                .sorted(Comparator.comparing(Counter::name))
                .limit(most)
                .map(counter -> of(counter, grid, manyProcesses))
                .toList();
    }

    private static CounterSeries of(Counter counter, Grid grid, boolean manyProcesses) {
        double[] sums = new double[grid.steps()];
        int[] counts = new int[grid.steps()];
        for (int i = 0; i < counter.size(); i++) {
            int step = grid.stepOf(counter.time(i));
            sums[step] += counter.value(i);
            counts[step]++;
        }
        List<Double> means = IntStream.range(0, grid.steps())
                .mapToObj(step -> Math.rint(sums[step] / counts[step] * 100) / 100)
                .toList();
        String name = counter.name().replace(" (S)", "")
                + (manyProcesses ? " in " + counter.process().name() : "");
        return new CounterSeries(name, counter.unit(), means);
    }
}
