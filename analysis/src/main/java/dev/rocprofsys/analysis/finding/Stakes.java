package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.measure.Pool;
import dev.rocprofsys.analysis.measure.Region;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.path.Segment;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Role;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * When each pool and region holds up the run. That is while the critical path is in it, and also while the path tells
 * nothing, as in a service whose main thread only waits for the end.
 */
final class Stakes {
    /** A path may leave a pool for moments, to hand work on. */
    private static final long SLACK_NANOS = 1_000_000;

    /** More than the edges of a sampled span can be off by. */
    private static final long MARGIN_NANOS = 100_000_000;

    private final Map<Object, Intervals.Builder> onPath = new HashMap<>();
    private final Intervals idle;

    Stakes(Run run) {
        if (!run.pools().all().isEmpty() || !run.regions().all().isEmpty()) {
            run.route().forEach(segment -> {
                note(run.pools().around(segment.slice()), segment);
                note(run.regions().around(segment.slice()), segment);
            });
        }
        Intervals.Builder spans = new Intervals.Builder().add(run.path().unexplained());
        Intervals parallel = run.timeline()
                .span()
                .minus(run.activity().serial())
                .minus(run.timeline().silence());
        run.path().legs().forEach((track, legs) -> {
            // A thread that sleeps through the comings and goings of others is waiting for them.
            Intervals blocked = legs.intersect(run.blocking().in(track, CallStack.State.SLEEPING, CallStack.State.IO));
            for (int i = 0; i < blocked.size(); i++) {
                int slice = run.slices().at(track, blocked.start(i) + (blocked.end(i) - blocked.start(i)) / 2);
                boolean bare = run.slices().is(slice, Role.PROGRAM);
                long from = blocked.start(i) + MARGIN_NANOS;
                long to = blocked.end(i) - MARGIN_NANOS;
                if (bare && from < to && parallel.overlap(from, to) > 0) {
                    spans.add(blocked.start(i), blocked.end(i));
                }
            }
        });
        idle = spans.build();
    }

    Intervals of(Pool pool) {
        return spansOf(pool);
    }

    Intervals of(Region region) {
        return spansOf(region);
    }

    /** When the path tells nothing. */
    Intervals idle() {
        return idle;
    }

    private Intervals spansOf(Object owner) {
        return onPath.getOrDefault(owner, new Intervals.Builder()).build().union(idle);
    }

    private void note(@Nullable Object owner, Segment segment) {
        if (owner != null) {
            onPath.computeIfAbsent(owner, unused -> new Intervals.Builder(SLACK_NANOS))
                    .add(segment.from(), segment.to());
        }
    }
}
