package dev.rocprofsys.perfetto.export.rocpd;

import dev.rocprofsys.perfetto.read.TrackEvent;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Pairs begins with ends. A slice's event is written at its begin, so that little is kept while the slice is open. */
final class SliceRows {
    /** Perfetto's deepest nesting. A search that went further could take quadratic time. */
    private static final int MAX_SEARCH = 512;

    /** One of a track's open slices, which are linked from the latest start to the earliest. */
    private static final class Open {
        long start;
        long eventId;
        long nameId;
        int arguments;

        @Nullable
        TrackEvent gpuWork;

        @Nullable
        Open outer;
    }

    private final Database.Table regions;
    private final EventRows events;
    private final TrackRows tracks;
    private final GpuWork gpu;
    private final Map<Long, Open> innermost = new HashMap<>();

    SliceRows(Database database, EventRows events, TrackRows tracks, GpuWork gpu) {
        this.regions = database.table("region", "pid, tid, start, \"end\", name_id, event_id");
        this.events = events;
        this.tracks = tracks;
        this.gpu = gpu;
    }

    void begin(TrackEvent begin) {
        Open slice = new Open();
        slice.start = begin.time();
        slice.eventId = events.add(begin.category());
        slice.nameId = events.string(begin.name());
        slice.arguments = events.addArguments(slice.eventId, 0, begin);
        slice.gpuWork = gpu.takes(begin) ? begin.copy() : null;
        Open later = earliestAfter(begin.track(), begin.time());
        slice.outer = later == null ? innermost.get(begin.track()) : later.outer;
        link(begin.track(), later, slice);
    }

    void end(TrackEvent end) {
        Open later = earliestAfter(end.track(), end.time());
        Open slice = later == null ? innermost.get(end.track()) : later.outer;
        if (slice != null && slice.start <= end.time()) {
            link(end.track(), later, slice.outer);
            events.addArguments(slice.eventId, slice.arguments, end);
            write(end.track(), slice, end.time());
        }
    }

    /** Ends the slices that a kill or a cut left open. */
    void endAll(long time) {
        innermost.forEach((track, first) -> {
            for (Open slice = first; slice != null; slice = slice.outer) {
                events.markCutShort(slice.eventId, slice.arguments);
                write(track, slice, time);
            }
        });
    }

    /** A task that forks has its begin written after those of the slices inside it, so the file is not in time order. */
    private @Nullable Open earliestAfter(long track, long time) {
        Open later = null;
        Open slice = innermost.get(track);
        for (int steps = 0; slice != null && slice.start > time && steps < MAX_SEARCH; steps++) {
            later = slice;
            slice = slice.outer;
        }
        return later;
    }

    private void link(long track, @Nullable Open inner, @Nullable Open outer) {
        if (inner != null) {
            inner.outer = outer;
        } else if (outer != null) {
            innermost.put(track, outer);
        } else {
            innermost.remove(track);
        }
    }

    private void write(long track, Open slice, long end) {
        if (slice.gpuWork != null) {
            gpu.add(slice.gpuWork, end, slice.eventId);
        } else {
            regions.add(
                    tracks.of(track).process(), tracks.threadOf(track), slice.start, end, slice.nameId, slice.eventId);
        }
    }
}
