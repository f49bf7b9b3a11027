package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.numbers.Distribution;
import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.timeline.Label;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All runs of the parallel regions of one name. */
public final class Region {
    /**
     * What the report says of it.
     *
     * @param workNs the time of all threads in its tasks, without their waits for each other
     * @param efficiency work over wall time times threads
     * @param imbalance how far the mean thread's work falls short of the busiest's, from 0 to 1
     * @param taskP50Ns like the maximum, without the tasks that ran inside it
     */
    public record Figures(
            String name,
            long count,
            long wallNs,
            long workNs,
            double efficiency,
            double imbalance,
            int threads,
            long tasks,
            long taskP50Ns,
            long taskMaxNs,
            boolean partial) {}

    final Longs taskSizes = new Longs();
    final Set<String> taskNames = new HashSet<>();
    boolean inCommonPool;
    int parallelism;

    private final Label label;
    private final Intervals.Builder spans = new Intervals.Builder();

    private long count;
    private long wall;
    private long longestRun;
    private long work;
    private double capacity;
    private double meanWork;
    private long busiestWork;
    private int threads;
    private @Nullable Figures figures;

    Region(Label label) {
        this.label = label;
    }

    /** Whether some task is long enough to keep the others waiting. If none is, idle threads had nothing to take. */
    public boolean hasALongTask() {
        return figures().taskMaxNs() >= longestRun / 10;
    }

    public Label label() {
        return label;
    }

    /** The most threads that its pool was meant to have. */
    public int parallelism() {
        return parallelism;
    }

    public boolean isInCommonPool() {
        return inCommonPool;
    }

    public Intervals spans() {
        return spans.build();
    }

    public Figures figures() {
        return Objects.requireNonNull(figures);
    }

    void add(long start, long end, long runWork, long busiest, int runThreads) {
        count++;
        wall += end - start;
        longestRun = Math.max(longestRun, end - start);
        work += runWork;
        capacity += (double) runThreads * (end - start);
        meanWork += Math.min((double) busiest, runWork / (double) runThreads);
        busiestWork += busiest;
        threads = Math.max(threads, runThreads);
        spans.add(start, end);
    }

    /** Of throttled tasks, only the threads' clocks tell how much work they were. Throttled runs are like the recorded ones. */
    void finish(long throttled, long throttledRuns, long allWall, Activity activity, boolean incomplete) {
        if (throttled > 0) {
            Intervals all = spans();
            work = Math.max(work, (long) IntStream.range(0, all.size())
                    .mapToDouble(i ->
                            Math.min(threads, activity.busy(all.start(i), all.end(i))) * (all.end(i) - all.start(i)))
                    .sum());
        }
        double scale = throttledRuns > 0 ? Math.max(1, allWall / (double) Math.max(1, wall)) : 1;
        Distribution sizes = Distribution.of(taskSizes.stream());
        figures = new Figures(
                label.name(),
                count + throttledRuns,
                throttledRuns > 0 ? Math.max(wall, allWall) : wall,
                (long) (work * scale),
                capacity == 0 ? 0 : Math.max(0, Math.min(1, work / capacity)),
                busiestWork == 0 ? 0 : 1 - meanWork / busiestWork,
                threads,
                taskSizes.size() + throttled,
                sizes.p50(),
                sizes.max(),
                incomplete || throttled > 0 || throttledRuns > 0);
        taskSizes.clear();
    }
}
