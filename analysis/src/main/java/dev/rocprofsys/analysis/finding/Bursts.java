package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.measure.Pool;
import dev.rocprofsys.analysis.numbers.Concurrency;
import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import java.util.function.IntToLongFunction;

/** The stretches in which a pool has tasks, queued or running. Each array has an element for each. */
final class Bursts {
    final Intervals spans;
    final long[] work;
    final long[] queued;
    final long[] longest;

    /** When the burst would have ended if no task had waited. */
    final long[] earliestEnd;

    final Concurrency running;

    Bursts(Pool pool, Timeline timeline) {
        Slices slices = timeline.slices();
        IntToLongFunction due = task -> Math.max(timeline.start(), slices.start(task) - slices.number(task));
        Intervals.Builder all = new Intervals.Builder();
        Concurrency.Builder runs = new Concurrency.Builder();
        pool.tasks().forEach(task -> {
            all.add(due.applyAsLong(task), slices.end(task));
            runs.add(slices.start(task), slices.end(task));
        });
        spans = all.build();
        running = runs.build();
        work = new long[spans.size()];
        queued = new long[spans.size()];
        longest = new long[spans.size()];
        earliestEnd = new long[spans.size()];
        pool.tasks().filter(task -> slices.duration(task) > 0).forEach(task -> {
            int burst = spans.indexOf(slices.start(task));
            long duration = slices.duration(task);
            work[burst] += duration;
            queued[burst] += slices.start(task) - due.applyAsLong(task);
            longest[burst] = Math.max(longest[burst], duration);
            earliestEnd[burst] = Math.max(earliestEnd[burst], due.applyAsLong(task) + duration);
        });
    }

    long length(int burst) {
        return spans.end(burst) - spans.start(burst);
    }
}
