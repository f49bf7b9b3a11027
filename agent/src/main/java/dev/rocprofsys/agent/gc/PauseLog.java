package dev.rocprofsys.agent.gc;

import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Track;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Draws each pause once, from the better of the two accounts of it. Pauses that neither account gave are known by their
 * number and total length, and are drawn as one slice.
 */
final class PauseLog {
    private static final String EXPLICIT_CAUSE = "System.gc()";

    /** What has been drawn for one collector. Only its own pauses are sure to come in order. */
    private static final class Collector {
        @Nullable
        Recorder track;

        boolean notifies;
        boolean hasCounters;
        long number;
        long total;
        long end;
    }

    private final Buffers buffers;
    private final LatestPauses latest;
    private final long since;
    private final Map<String, Collector> collectors = new HashMap<>();
    private final boolean hasHistory;
    private boolean closed;
    private long merged;

    /** @param hasHistory whether the JVM ran before {@code since}, when the recording began */
    PauseLog(Buffers buffers, LatestPauses latest, long since, boolean hasHistory) {
        this.buffers = buffers;
        this.latest = latest;
        this.since = since;
        this.hasHistory = hasHistory;
        readCounters();
    }

    /** Takes what the counters show of the collectors that send no notifications, or none yet. */
    synchronized void readCounters() {
        for (Pause pause : latest.read()) {
            Collector collector = collector(pause.collector());
            collector.hasCounters = true;
            if (!collector.notifies || closed) {
                draw(pause);
            }
        }
    }

    synchronized boolean hasSeenNothing() {
        return collectors.isEmpty();
    }

    /** From now on the collector's pauses come through {@link #report}. So far it has had {@code count} of them. */
    synchronized void expectReports(String name, long count, long totalNanos) {
        readCounters();
        Collector collector = collector(name);
        if (!collector.hasCounters && count > collector.number) {
            if (!hasHistory) {
                drawMissed(name, count - collector.number, totalNanos - collector.total, System.nanoTime());
            }
            collector.number = count;
            collector.total = totalNanos;
        }
        collector.notifies = true;
    }

    synchronized void report(Pause rough) {
        Pause best = rough;
        for (Pause pause : latest.read()) {
            if (pause.collector().equals(rough.collector()) && pause.number() == rough.number()) {
                best = pause.because(rough.cause());
            } else if (!collector(pause.collector()).notifies) {
                draw(pause);
            }
        }
        draw(best);
    }

    /** Takes the last pauses from the counters, and returns how many in all have no slice of their own. */
    synchronized long close() {
        closed = true;
        readCounters();
        return merged;
    }

    private void draw(Pause pause) {
        Collector collector = collector(pause.collector());
        long missed = pause.number() - collector.number - 1;
        if (missed < 0) {
            return;
        }
        long length = pause.end() - pause.begin();
        long total = pause.total() == Pause.UNKNOWN ? collector.total + length : pause.total();
        if (pause.begin() - since >= 0) {
            // With a history, the first pause that is seen says nothing of how many came within the recording.
            if (missed > 0 && (collector.number > 0 || !hasHistory)) {
                drawMissed(pause.collector(), missed, total - collector.total - length, pause.begin() - 1);
            }
            drawSlice(pause, 0);
        }
        collector.number = pause.number();
        collector.total = total;
    }

    private void drawMissed(String name, long count, long nanos, long end) {
        long begin = Math.min(end, Math.max(end - nanos, collector(name).end + 1));
        drawSlice(new Pause(name, 0, "unknown", begin, end, false, Pause.UNKNOWN), count);
        merged += count;
    }

    private void drawSlice(Pause pause, long count) {
        Collector collector = collector(pause.collector());
        Recorder track = collector.track != null ? collector.track : buffers.newRecorder(Track.named("GC pauses"));
        collector.track = track;
        collector.end = pause.end();
        if (track == null) {
            return;
        }
        Names names = buffers.names();
        track.beginLate(names.of(Categories.JVM), names.of("GC " + pause.collector()), pause.begin())
                .arg(names.of("cause"), names.of(pause.cause()));
        if (pause.cause().equals(EXPLICIT_CAUSE)) {
            track.arg(names.of("explicit"), true);
        }
        if (!pause.exact()) {
            track.arg(names.of("approximate"), true);
        }
        if (count > 0) {
            track.arg(names.of("count"), count);
        }
        track.end(track.open(), pause.end());
    }

    private Collector collector(String name) {
        Collector collector = collectors.get(name);
        if (collector == null) {
            collector = new Collector();
            collector.end = since;
            collectors.put(name, collector);
        }
        return collector;
    }
}
