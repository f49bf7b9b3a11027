package dev.rocprofsys.agent.task;

import dev.rocprofsys.core.Recording;
import dev.rocprofsys.core.Source;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Track;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Puts the counts of throttled tasks on counter tracks, and into the metadata. */
public final class ThrottleReport implements Source {
    private static final long INTERVAL_NANOS = 100_000_000;

    private final Recording recording;
    private final TaskKinds kinds;
    private final Map<String, Long> reported = new TreeMap<>();
    private @Nullable Recorder recorder;
    private long lastReport = System.nanoTime();

    public ThrottleReport(Recording recording, TaskKinds kinds) {
        this.recording = recording;
        this.kinds = kinds;
    }

    @Override
    public void poll() {
        if (System.nanoTime() - lastReport >= INTERVAL_NANOS) {
            report();
        }
    }

    @Override
    public void stop() {
        report();
        recording.describe("throttled_tasks", reported);
        for (String kind : reported.keySet()) {
            recording.markThrottled(kind);
        }
    }

    private void report() {
        lastReport = System.nanoTime();
        Map<String, Long> counts = new HashMap<>();
        for (TaskKind kind : kinds.all()) {
            if (kind.throttle().wasEverOn()) {
                counts.merge(kind.name().text(), kind.throttle().counted(), Long::sum);
            }
        }
        for (Map.Entry<String, Long> count : counts.entrySet()) {
            if (!count.getValue().equals(reported.put(count.getKey(), count.getValue()))) {
                write(count.getKey(), count.getValue());
            }
        }
    }

    private void write(String kind, long count) {
        Names names = recording.buffers().names();
        recorder = recorder != null ? recorder : recording.buffers().newRecorder(Track.named("Throttled tasks"));
        if (recorder != null) {
            recorder.counter(
                    names.of(Categories.TASK), names.of(kind + " (throttled)"), names.of("runs"), lastReport, (double)
                            count);
        }
    }
}
