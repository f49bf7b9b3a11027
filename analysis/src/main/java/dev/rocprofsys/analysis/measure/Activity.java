package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.numbers.Concurrency;
import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.path.CriticalPath;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.Track;

/**
 * How many threads are busy at each moment. A thread is busy in a task or a region, on the critical path, and wherever
 * else it has CPU samples, but not while it waits for another thread.
 */
public final class Activity {
    /** Gaps below this share of the run are closed, which bounds the spans of each thread. */
    private static final int RESOLUTION = 200_000;

    /** How late a CPU sample may be because its thread had to wait for a core. */
    private static final long SAMPLE_SLACK_NANOS = 20_000_000;

    private final Timeline timeline;
    private final Concurrency busy;

    public Activity(Timeline timeline, Blocking blocking, CriticalPath path, boolean hasThrottledTasks) {
        this.timeline = timeline;
        Concurrency.Builder all = new Concurrency.Builder();
        for (Track track : timeline.tracks()) {
            if (track.isThread()) {
                Spans spans = new Spans(track);
                timeline.slices().visit(track, spans);
                all.add(spans.busy(hasThrottledTasks)
                        .union(path.legs().getOrDefault(track, Intervals.NONE))
                        .minus(blocking.in(track, CallStack.State.PARKED, CallStack.State.LOCKED))
                        .minus(timeline.silence()));
            }
        }
        busy = all.build();
    }

    public Concurrency busy() {
        return busy;
    }

    /** When at most one thread is busy. */
    public Intervals serial() {
        return busy.where(timeline.start(), timeline.end(), count -> count <= 1).minus(timeline.silence());
    }

    /** By how much those spans would shrink if their work kept that many threads busy. */
    public long idle(Intervals spans, int threads) {
        long used = 0;
        for (int i = 0; i < spans.size(); i++) {
            used += busy.area(spans.start(i), spans.end(i), threads);
        }
        return spans.total() - used / Math.max(1, threads);
    }

    private final class Spans implements Slices.Visitor {
        private final Track track;
        private final Intervals.Builder working = new Intervals.Builder(timeline.wall() / RESOLUTION);
        private final Intervals.Builder bare = new Intervals.Builder(timeline.wall() / RESOLUTION);
        private boolean worker;

        Spans(Track track) {
            this.track = track;
        }

        @Override
        public void self(int slice, long from, long to) {
            Role role = timeline.slices().role(slice);
            worker |= role.isTask() && timeline.slices().isOutermost(slice);
            switch (role) {
                case PROGRAM, LIFE -> bare.add(from, to);
                case WAIT, LOCK_WAIT, MPI_CALL, GPU_CALL, SPARK_STAGE -> {}
                default -> working.add(from, to);
            }
        }

        /** Between its tasks a worker only looks for the next, unless it runs some that are not recorded. */
        Intervals busy(boolean hasThrottledTasks) {
            if (track.first() == track.limit()) {
                return onCpu();
            } else if (!worker || hasThrottledTasks) {
                Intervals outside = bare.build();
                working.add(!worker && isKnownToCompute(outside) ? outside : outside.intersect(onCpu()));
            }
            return working.build();
        }

        /** This covers the time before sampling starts, and virtual threads, whose samples go to their carriers. */
        private boolean isKnownToCompute(Intervals outside) {
            Slices slices = timeline.slices();
            int life = track.first();
            return slices.is(life, Role.LIFE)
                    && (slices.name(life).startsWith("Virtual") || slices.number(life) > outside.total() / 2);
        }

        private Intervals onCpu() {
            Intervals.Builder spans = new Intervals.Builder(SAMPLE_SLACK_NANOS);
            for (Samples.Sample sample : track.samples(Samples.Source.CPU).all()) {
                if (sample.stack().hasJava()) {
                    spans.add(sample.time() - sample.weight(), sample.time());
                }
            }
            return spans.build();
        }
    }
}
