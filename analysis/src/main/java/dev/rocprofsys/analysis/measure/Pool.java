package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.graph.WorkerPool;
import dev.rocprofsys.analysis.numbers.Concurrency;
import dev.rocprofsys.analysis.numbers.Distribution;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.Label;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One executor, and the tasks that it ran. */
public final class Pool {
    /**
     * What the report says of it.
     *
     * @param tasks with the throttled ones, as is the work, while the percentiles are those of the recorded ones
     * @param threads the most that it had at once
     * @param utilisation the share of its threads' time that they spent in tasks, from its first task to its last
     * @param blockedNs the part of the work in which a task waited, slept or did I/O
     */
    public record Figures(
            String name,
            long tasks,
            int threads,
            long workNs,
            double utilisation,
            long queueWaitP50Ns,
            long queueWaitP99Ns,
            long taskP50Ns,
            long taskMaxNs,
            long blockedNs,
            boolean partial) {}

    final Longs tasks = new Longs();
    long blockedNanos;

    @Nullable
    WorkerPool workers;

    private final String name;
    private final Slices slices;
    private final Tally<Label> kinds = new Tally<>();
    private @Nullable Figures figures;

    Pool(String name, Slices slices) {
        this.name = name;
        this.slices = slices;
    }

    /** Its threads in the wait graph. An event loop has none. */
    public @Nullable WorkerPool workers() {
        return workers;
    }

    public IntStream tasks() {
        return IntStream.range(0, tasks.size()).map(index -> (int) tasks.get(index));
    }

    /** The kind of task that took most time. */
    public Label mainTask() {
        return kinds.ranked().get(0);
    }

    public Figures figures() {
        return Objects.requireNonNull(figures);
    }

    void add(int task) {
        tasks.add(task);
        kinds.add(slices.label(task), slices.duration(task));
    }

    /** The throttle counts by name, so a kind's count goes to the first pool that claims it. */
    void finish(Function<String, Optional<Totals.Total>> claimThrottled, Timeline timeline) {
        List<Totals.Total> claimed = kinds.ranked().stream()
                .flatMap(kind -> claimThrottled.apply(kind.name()).stream())
                .toList();
        long throttled = claimed.stream().mapToLong(Totals.Total::throttled).sum();
        long first = tasks().mapToLong(slices::start).min().orElseThrow();
        long last = tasks().mapToLong(slices::end).max().orElseThrow();
        int threads = peakThreads(first, last);
        long work = kinds.total()
                + claimed.stream()
                        .mapToLong(total -> total.allNanos() - total.nanos())
                        .sum();
        Distribution waits = distribution(slices::number);
        Distribution sizes = distribution(slices::duration);
        figures = new Figures(
                name,
                tasks.size() + throttled,
                threads,
                work,
                Math.max(0, Math.min(1, work / Math.max(1, (double) threads * (last - first)))),
                waits.p50(),
                waits.p99(),
                sizes.p50(),
                sizes.max(),
                Math.min(work, blockedNanos),
                timeline.gaps().any() || throttled > 0);
    }

    /** A worker counts for its whole life. A caller that ran a rejected task is none. */
    private int peakThreads(long from, long to) {
        Concurrency.Builder lives = new Concurrency.Builder();
        tasks().filter(slices::isOutermost).mapToObj(slices::track).distinct().forEach(track -> {
            boolean known = slices.is(track.first(), Role.LIFE);
            lives.add(known ? slices.start(track.first()) : from, known ? slices.end(track.first()) : to);
        });
        return Math.max(1, lives.build().peak(from, to));
    }

    private Distribution distribution(IntToLongFunction figure) {
        return Distribution.of(tasks().mapToLong(figure));
    }
}
