package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.numbers.Distribution;
import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.timeline.Label;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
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

    final Observed observed = new Observed();
    final Longs taskSizes = new Longs();
    final Set<String> taskNames = new HashSet<>();
    boolean inCommonPool;

    private final Label label;
    private final Intervals.Builder spans = new Intervals.Builder();
    private final Intervals.Builder crowded = new Intervals.Builder();
    private long count;
    private long wall;
    private long work;
    private double capacity;
    private double meanWork;
    private long busiestWork;
    private int threads;
    private @Nullable Figures figures;

    Region(Label label) {
        this.label = label;
    }

    public Label label() {
        return label;
    }

    public Observed observed() {
        return observed;
    }

    public boolean isInCommonPool() {
        return inCommonPool;
    }

    public Intervals spans() {
        return spans.build();
    }

    /** The runs that had more tasks than threads. */
    public Intervals crowdedSpans() {
        return crowded.build();
    }

    public Figures figures() {
        return Objects.requireNonNull(figures);
    }

    void add(long start, long end, long runWork, long busiest, int runThreads, int tasks) {
        count++;
        wall += end - start;
        work += runWork;
        capacity += (double) runThreads * (end - start);
        meanWork += Math.min((double) busiest, runWork / (double) runThreads);
        busiestWork += busiest;
        threads = Math.max(threads, runThreads);
        spans.add(start, end);
        crowded.add(start, tasks > runThreads ? end : start);
    }

    /** Of throttled tasks, only the samples tell how much work they were. */
    void finish(long throttled, Activity activity, boolean incomplete) {
        if (throttled > 0) {
            Intervals all = spans();
            work = Math.max(work, (all.total() - activity.idle(all, threads)) * threads);
        }
        Distribution sizes = Distribution.of(taskSizes.sorted());
        figures = new Figures(
                label.name(),
                count,
                wall,
                work,
                capacity == 0 ? 0 : Math.min(1, work / capacity),
                busiestWork == 0 ? 0 : 1 - meanWork / busiestWork,
                threads,
                taskSizes.size() + throttled,
                sizes.p50(),
                sizes.max(),
                incomplete || throttled > 0);
        taskSizes.clear();
    }
}
