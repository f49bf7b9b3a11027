package dev.rocprofsys.causal.progress;

import dev.rocprofsys.causal.progress.Point.Counts;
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
}
