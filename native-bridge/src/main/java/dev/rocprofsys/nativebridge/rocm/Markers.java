package dev.rocprofsys.nativebridge.rocm;

import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.nativebridge.machine.NativeRoutine;
import dev.rocprofsys.nativebridge.machine.Value;
import dev.rocprofsys.nativebridge.merge.MergingSink;
import dev.rocprofsys.nativebridge.merge.NativeThread;
import dev.rocprofsys.nativebridge.merge.RecordReader;
import dev.rocprofsys.nativebridge.ring.NativeRecord;
import dev.rocprofsys.nativebridge.ring.RecordWriter;
import dev.rocprofsys.nativebridge.runtime.Lanes;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Draws the marks and ranges of roctx. A pushed range belongs to its thread, and a started one may be stopped by any. A
 * record has the operation, the id of a started range, and the message.
 */
public final class Markers implements RecordReader {
    // Both roctx_api_id_t and rocprofiler_marker_core_api_id_t.
    private static final int MARK = 0;
    private static final int PUSH = 1;
    private static final int POP = 2;
    public static final int START = 3;
    public static final int STOP = 4;

    private static final int WORDS = 2;

    private record Started(Lanes.@Nullable Lane lane, boolean selected) {}

    private final MergingSink sink;
    private final Name category;
    private final Map<Long, Started> started = new HashMap<>();
    private final RangeSelection selection;
    private @Nullable Lanes lanes;

    public Markers(MergingSink sink) {
        this.sink = sink;
        this.category = sink.name(Categories.ROCM_MARKER_API);
        this.selection = new RangeSelection(sink.recording().selection());
    }

    /** Adds code that writes a record. The address of the message is read only for operations that have one. */
    public static void append(
            NativeRoutine f, RecordWriter writer, int type, Value operation, Value id, Value messageAt) {
        Value message = f.variable(f.constant(0));
        for (int withMessage : List.of(MARK, PUSH, START)) {
            f.when(operation.is(withMessage), () -> message.assign(messageAt.wordAt(0)));
        }
        writer.appendText(f, type, List.of(operation, id), message);
    }

    @Override
    public void read(NativeRecord record) throws IOException {
        int operation = (int) record.word(0);
        switch (operation) {
            case PUSH -> selection.push(record);
            case POP -> selection.pop(record);
            case START -> start(record);
            case STOP -> stop(started.remove(record.word(1)), record.time());
            default -> {}
        }
        if (operation == MARK || operation == PUSH || operation == POP) {
            sink.threadOf(record, RuntimeCalls.THREAD_NAME).defer(record);
        }
    }

    @Override
    public void draw(NativeRecord record, NativeThread thread) throws IOException {
        switch ((int) record.word(0)) {
            case MARK -> thread.instant(record.time(), category, nameOf(record, "roctxMarkA"));
            case PUSH -> thread.begin(this, record.time(), category, nameOf(record, "roctxRangePushA"), null);
            default -> thread.end(this, record.time());
        }
    }

    @Override
    public void endAll(long time) throws IOException {
        for (Started range : started.values()) {
            stop(range, time);
        }
        started.clear();
        selection.popAll(time);
    }

    @Override
    public void close() {
        if (lanes != null) {
            lanes.close();
        }
    }

    static String messageOf(NativeRecord record, String fallback) {
        String message = record.textAfter(WORDS, fallback);
        return message.substring(0, Math.min(message.length(), Name.MAX_LENGTH));
    }

    private void start(NativeRecord record) throws IOException {
        boolean selected = selection.open(record);
        Lanes.Lane lane = null;
        if (sink.threadOf(record, RuntimeCalls.THREAD_NAME).records(category, record.time())) {
            lanes = lanes != null ? lanes : sink.lanes(() -> Track.named("roctx ranges"));
            lane = lanes.begin(record.time(), category, nameOf(record, "roctxRangeStartA"));
        }
        if (lane != null || selected) {
            stop(started.put(record.word(1), new Started(lane, selected)), record.time());
        }
    }

    private void stop(@Nullable Started range, long time) throws IOException {
        if (range != null && range.lane != null) {
            range.lane.end(time);
        }
        if (range != null && range.selected) {
            selection.close(time);
        }
    }

    private Name nameOf(NativeRecord record, String fallback) {
        return sink.name(messageOf(record, fallback));
    }
}
