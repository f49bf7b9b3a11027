package dev.rocprofsys.causal.progress;

import dev.rocprofsys.causal.progress.Point.Counts;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The clocks and all counters at one moment.
 *
 * @param delay the total of the experiment that was running
 * @param visited the point at whose visit it was taken, if any
 */
public record Reading(
        long time,
        long delay,
        long selectedNanos,
        Map<Point, Counts> counts,
        @Nullable Point visited) {
    /** Has every point, since a window without a visit is evidence too. */
    public Map<Point, Counts> since(Reading earlier) {
        Map<Point, Counts> changes = new LinkedHashMap<>(counts);
        earlier.counts.forEach((point, before) -> changes.computeIfPresent(point, (same, now) -> now.minus(before)));
        return changes;
    }

    /** Of the points still in use, and for throughput if any is. A window that fits it fits the busier ones too. */
    public @Nullable Point quietestSince(Reading earlier) {
        return since(earlier).entrySet().stream()
                .filter(point -> point.getValue().visits() > 1)
                .min(Map.Entry.comparingByValue(
                        Comparator.comparing(Counts::latency).thenComparing(Counts::visits)))
                .map(Map.Entry::getKey)
                .orElse(null);
    }

    /** The mean length of the longest kind of region that ended more than once, or 0. */
    public long latencySince(Reading earlier) {
        return since(earlier).values().stream()
                .filter(point -> point.visits() > 1)
                .mapToLong(point -> point.nanos() / point.visits())
                .max()
                .orElse(0);
    }
}
