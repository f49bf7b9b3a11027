package dev.rocprofsys.perfetto.export.rocpd;

import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.perfetto.read.TrackEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Pairs begins with ends. A slice's event is written at its begin, so that little is kept while the slice is open. */
final class SliceRows {
    /** Perfetto's deepest nesting. A search that went further could take quadratic time. */
    private static final int MAX_SEARCH = 512;

    /** Thousands of threads may leave their waits before the watcher has ended any. */
    private static final int MAX_HELD = 100_000;

    /** One of a track's open slices, which are linked from the latest start to the earliest. */
    private static final class Open {
        long start;
        long eventId;
        long nameId;
        int arguments;
        /** Whether it is a lasting wait or around one, and so may be given another slice's end at first. */
        boolean nearLastingWait;

        @Nullable
        TrackEvent gpuWork;

        @Nullable
        Open outer;
    }

    private record Pair(Open slice, TrackEvent end) {}

    /**
     * A track's pairs that may be wrong. The agent's watcher writes the end of a lasting wait, so in the file it may
     * come after the ends of the slices around it.
     */
    private static final class Held {
        final List<Pair> pairs = new ArrayList<>();
        long latestEnd = Long.MIN_VALUE;

        /** The index of the innermost pair that spans the time and starts no sooner than that, or -1. */
        int around(long time, long earliestStart) {
            int found = -1;
            long start = earliestStart;
            for (int i = pairs.size() - 1; i >= 0 && time < latestEnd; i--) {
                Pair pair = pairs.get(i);
                if (start <= pair.slice.start && pair.slice.start <= time && time < pair.end.time()) {
                    found = i;
                    start = pair.slice.start;
                }
            }
            return found;
        }
    }

    private final Database.Table regions;
    private final EventRows events;
    private final TrackRows tracks;
    private final GpuWork gpu;
    private final Map<Long, Open> innermost = new HashMap<>();
    /** The track that was used longest ago comes first. */
    private final Map<Long, Held> held = new LinkedHashMap<>(16, 0.75f, true);

    private int heldPairs;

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
        slice.nearLastingWait = begin.isSet(Keys.LASTING);
        slice.gpuWork = gpu.takes(begin) ? begin.copy() : null;
        Open later = earliestAfter(begin.track(), begin.time());
        slice.outer = later == null ? innermost.get(begin.track()) : later.outer;
        link(begin.track(), later, slice);
    }

    void end(TrackEvent event) {
        TrackEvent end = event;
        Held unsure = held.get(end.track());
        while (true) {
            Open later = earliestAfter(end.track(), end.time());
            Open slice = later == null ? innermost.get(end.track()) : later.outer;
            int wrong = unsure == null ? -1 : unsure.around(end.time(), slice == null ? Long.MIN_VALUE : slice.start);
            if (unsure == null || wrong < 0) {
                if (slice != null && slice.start <= end.time()) {
                    link(end.track(), later, slice.outer);
                    close(slice, end);
                }
                return;
            }
            // That slice takes this end, and the one that it had moves outwards.
            end = unsure.pairs.set(wrong, new Pair(unsure.pairs.get(wrong).slice, end.copy())).end;
        }
    }

    /** Writes what is held, and ends the slices that a kill or a cut left open. */
    void endAll(long time) {
        held.values().forEach(track -> track.pairs.forEach(pair -> write(pair.slice, pair.end)));
        innermost.forEach((track, first) -> {
            for (Open slice = first; slice != null; slice = slice.outer) {
                events.markCutShort(slice.eventId, slice.arguments);
                write(track, slice, time);
            }
        });
    }

    private void close(Open slice, TrackEvent end) {
        if (!slice.nearLastingWait) {
            write(slice, end);
            return;
        }
        if (slice.outer != null) {
            slice.outer.nearLastingWait = true;
            slice.outer = null;
        }
        Held track = held.computeIfAbsent(end.track(), unused -> new Held());
        track.pairs.add(new Pair(slice, end.copy()));
        track.latestEnd = Math.max(track.latestEnd, end.time());
        heldPairs++;
        if (track.pairs.size() > MAX_SEARCH) {
            releaseOldest(end.track(), track);
        } else if (heldPairs > MAX_HELD) {
            Map.Entry<Long, Held> idlest = held.entrySet().iterator().next();
            releaseOldest(idlest.getKey(), idlest.getValue());
        }
    }

    private void releaseOldest(long uuid, Held track) {
        Pair oldest = track.pairs.remove(0);
        write(oldest.slice, oldest.end);
        heldPairs--;
        if (track.pairs.isEmpty()) {
            held.remove(uuid);
        }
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

    private void write(Open slice, TrackEvent end) {
        events.addArguments(slice.eventId, slice.arguments, end);
        write(end.track(), slice, end.time());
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
