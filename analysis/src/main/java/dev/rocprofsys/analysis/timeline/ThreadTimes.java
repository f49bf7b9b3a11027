package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.perfetto.read.TrackEvent;

/** A reading of a thread's clocks, which count from its start. {@link Keys} says what each means. */
public record ThreadTimes(long time, long cpu, long runnable, long idle, long select) {
    static ThreadTimes of(TrackEvent event) {
        return new ThreadTimes(
                event.time(),
                nanos(event, Keys.CPU),
                nanos(event, Keys.RUNNABLE),
                nanos(event, Keys.IDLE),
                nanos(event, Keys.SELECT));
    }

    static long nanos(TrackEvent event, String key) {
        return Math.max(0, Math.min(event.number(key), Timeline.MAX_TIME));
    }
}
