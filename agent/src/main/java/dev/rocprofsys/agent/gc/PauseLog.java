package dev.rocprofsys.agent.gc;

import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Track;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Draws each pause once, from the better of the two accounts of it, and counts those that neither gave. */
final class PauseLog {
    private final Buffers buffers;
    private final LatestPauses latest;
    private final long since;
    private final Map<String, Recorder> tracks = new HashMap<>();
    private final Map<String, Long> lastNumbers = new HashMap<>();
    private final Set<String> notifying = new HashSet<>();
    private long missed;

    /** Pauses from before {@code since} are not part of the recording. */
    PauseLog(Buffers buffers, LatestPauses latest, long since) {
        this.buffers = buffers;
        this.latest = latest;
        this.since = since;
    }

    /** Takes what the counters show of the collectors that send no notifications, or none yet. */
    synchronized void readCounters() {
        for (Pause pause : latest.read()) {
            if (!notifying.contains(pause.collector())) {
                draw(pause);
            }
        }
    }

    /** From now on the collector's pauses come through {@link #report}. */
    synchronized void expectReports(String collector) {
        readCounters();
        notifying.add(collector);
    }

    synchronized void report(Pause rough) {
        Pause best = rough;
        for (Pause pause : latest.read()) {
            if (pause.collector().equals(rough.collector()) && pause.number() == rough.number()) {
                best = pause.because(rough.cause());
            } else if (!notifying.contains(pause.collector())) {
                draw(pause);
            }
        }
        draw(best);
    }

    /** Takes the last pauses from the counters, and returns how many were missed in all. */
    synchronized long close() {
        notifying.clear();
        readCounters();
        return missed;
    }

    private void draw(Pause pause) {
        long previous = lastNumbers.getOrDefault(pause.collector(), 0L);
        if (pause.number() <= previous) {
            return;
        }
        lastNumbers.put(pause.collector(), pause.number());
        if (pause.begin() - since < 0) {
            return;
        }
        missed += pause.number() - previous - 1;
        // One for each collector, since only its own pauses are sure to come in order.
        Recorder track = tracks.get(pause.collector());
        if (track == null) {
            track = buffers.newRecorder(Track.named("GC pauses"));
            if (track == null) {
                return;
            }
            tracks.put(pause.collector(), track);
        }
        Names names = buffers.names();
        track.beginLate(names.of(Categories.JVM), names.of("GC " + pause.collector()), pause.begin())
                .arg(names.of("cause"), names.of(pause.cause()));
        if (!pause.exact()) {
            track.arg(names.of("approximate"), true);
        }
        track.end(track.open(), pause.end());
    }
}
