package dev.rocprofsys.agent.jfr;

import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Track;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;

/**
 * Draws events beside their threads. They arrive in no order and may overlap, so one that begins too early for its track
 * gets a new one of the same name. Perfetto folds those into the lanes of one row.
 */
final class LateSlices {
    /** Virtual threads have no kernel id, and share a row under the process. */
    private static final long VIRTUAL = 0;

    private record Row(long tid, String name) {}

    private record Lane(Recorder recorder, long end) {}

    private final Buffers buffers;
    private final TickClock clock;
    private final Map<Row, Lane> lanes = new HashMap<>();

    LateSlices(Buffers buffers, TickClock clock) {
        this.buffers = buffers;
        this.clock = clock;
    }

    static String nameOf(RecordedThread thread) {
        String name = thread.getJavaName() != null ? thread.getJavaName() : thread.getOSName();
        return name == null || name.isEmpty() ? "#" + thread.getJavaThreadId() : name;
    }

    Names names() {
        return buffers.names();
    }

    /** Draws one slice, to which {@code arguments} adds those. */
    void draw(RecordedEvent event, String rowName, Name category, Name name, Consumer<Recorder> arguments) {
        RecordedThread thread = event.getThread();
        if (thread == null) {
            return;
        }
        long startTicks = event.getLong("startTime");
        long begin = clock.toNanoTime(startTicks);
        long end = event.hasField("duration") ? clock.toNanoTime(startTicks + event.getLong("duration")) : begin;

        boolean virtual = thread.hasField("virtual") && thread.getBoolean("virtual");
        Row row = new Row(virtual ? VIRTUAL : thread.getOSThreadId(), rowName);
        Lane lane = lanes.remove(row);
        if (lane != null && begin - lane.end <= 0) {
            lane.recorder.finish();
            lane = null;
        }
        Recorder recorder = lane != null ? lane.recorder : buffers.newRecorder(trackOf(row, thread));
        if (recorder == null) {
            return;
        }
        lanes.put(row, new Lane(recorder, end));
        recorder.beginLate(category, name, begin);
        if (virtual) {
            recorder.arg(names().of("thread"), nameOf(thread));
        }
        arguments.accept(recorder);
        recorder.end(recorder.open(), end);
    }

    /** Lets go of all tracks, so that threads that have died hold no memory. */
    void release() {
        lanes.values().forEach(lane -> lane.recorder.finish());
        lanes.clear();
    }

    private static Track trackOf(Row row, RecordedThread thread) {
        return row.tid == VIRTUAL
                ? Track.named("Virtual threads: " + row.name)
                : Track.beside(row.tid, nameOf(thread), row.name);
    }
}
