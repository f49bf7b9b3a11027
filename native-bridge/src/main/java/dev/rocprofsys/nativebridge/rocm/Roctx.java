package dev.rocprofsys.nativebridge.rocm;

import com.sun.jna.Function;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.SharedLibrary;
import dev.rocprofsys.nativebridge.runtime.Lanes;
import dev.rocprofsys.nativebridge.runtime.RawMemory;
import dev.rocprofsys.nativebridge.runtime.Timeline;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Marks and ranges. A pushed range belongs to its thread, and a started one may be stopped by any. */
public final class Roctx extends HookedTracer {
    private static final int CHECKED_VERSION = 4;

    // roctx_api_id_t
    private static final int MARK = 0;
    private static final int PUSH = 1;
    private static final int POP = 2;
    private static final int START = 3;
    private static final int STOP = 4;

    // roctx_api_data_t
    private static final int MESSAGE = 0;
    private static final int RANGE_ID = 8;

    /** Deeper ranges are only counted. The recorder has refused them by then. */
    private static final class Pushed {
        final int[] slices = new int[512];
        long depth;
    }

    private final Name category;
    private final Lanes lanes;
    private final ThreadLocal<Pushed> pushed = ThreadLocal.withInitial(Pushed::new);
    private final Map<Long, Lanes.Lane> started = new ConcurrentHashMap<>();

    public Roctx(Timeline timeline) {
        super("roctx", timeline);
        this.category = timeline.name(Categories.ROCM_MARKER_API);
        this.lanes = timeline.lanes("roctx ranges");
    }

    @Override
    Function prepare() throws NativeException {
        SharedLibrary library = SharedLibrary.open(List.of("libroctx64.so.4", "libroctx64.so"));
        int major = library.function("roctx_version_major").invokeInt(new Object[0]);
        String version = major + "." + library.function("roctx_version_minor").invokeInt(new Object[0]);
        if (major != CHECKED_VERSION) {
            throw unchecked(library, version, String.valueOf(CHECKED_VERSION));
        }
        return describe("roctx", version, library.function("roctxRegisterTracerCallback"));
    }

    @Override
    int report(int domain, int operation, long data) {
        if (data == 0) {
            // The library asks whether to report this operation.
            return isActive() ? WANTED : UNWANTED;
        }
        Recorder thread = timeline.thread();
        if (thread != null && isActive()) {
            switch (operation) {
                case MARK ->
                    thread.instant(category, message(data, "roctxMarkA")).commit();
                case PUSH -> push(thread, message(data, "roctxRangePushA"));
                case POP -> pop(thread);
                case START -> start(thread, data);
                case STOP -> stop(data);
                default -> {}
            }
        }
        return WANTED;
    }

    private void push(Recorder thread, Name name) {
        Pushed ranges = pushed.get();
        int slice = thread.begin(category, name).open();
        if (ranges.depth < ranges.slices.length) {
            ranges.slices[(int) ranges.depth] = slice;
        }
        ranges.depth++;
    }

    private void pop(Recorder thread) {
        Pushed ranges = pushed.get();
        if (ranges.depth > 0 && --ranges.depth < ranges.slices.length) {
            thread.end(ranges.slices[(int) ranges.depth]);
        }
    }

    private void start(Recorder thread, long data) {
        long now = System.nanoTime();
        Lanes.Lane lane = thread.records(category) ? lanes.claim(now) : null;
        if (lane != null) {
            lane.recorder
                    .begin(category, message(data, "roctxRangeStartA"), now)
                    .open();
            started.put(RawMemory.longAt(data + RANGE_ID), lane);
        }
    }

    private void stop(long data) {
        Lanes.Lane lane = started.remove(RawMemory.longAt(data + RANGE_ID));
        if (lane != null) {
            lane.release(System.nanoTime());
        }
    }

    private Name message(long data, String fallback) {
        return timeline.name(RawMemory.textAt(RawMemory.longAt(data + MESSAGE), fallback));
    }
}
