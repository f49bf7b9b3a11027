package dev.rocprofsys.nativebridge.merge;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.TrackSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The open slices of a track to which two sources write. Ending a slice ends those inside it, of either source. */
final class SliceStack {
    /** Perfetto has 512 levels, and an instant takes one. */
    static final int MAX_DEPTH = 511;

    /** A slice as its source knows it. The track may not have it, or may have ended it with an outer one. */
    static final class Entry {
        private static final int NOT_OPEN = -1;

        int depth = NOT_OPEN;

        boolean isOpen() {
            return depth != NOT_OPEN;
        }
    }

    final TrackSink sink;
    private final Losses losses;
    private final List<Entry> open = new ArrayList<>();
    private long lastTime = Long.MIN_VALUE;

    SliceStack(TrackSink sink, Losses losses) {
        this.sink = sink;
        this.losses = losses;
    }

    Entry begin(long time, Name category, Name name, @Nullable Details details) throws IOException {
        Entry entry = new Entry();
        if (hasRoom()) {
            sink.begin(advanceTo(time), category, name, details);
            entry.depth = open.size();
            open.add(entry);
        }
        return entry;
    }

    void leaf(long begin, long end, Name category, Name name, @Nullable Details details) throws IOException {
        if (hasRoom()) {
            sink.leaf(advanceTo(begin), advanceTo(end), category, name, details);
        }
    }

    void end(Entry entry, long time) throws IOException {
        while (entry.isOpen()) {
            sink.end(advanceTo(time));
            open.remove(open.size() - 1).depth = Entry.NOT_OPEN;
        }
    }

    boolean isEmpty() {
        return open.isEmpty();
    }

    /** A sink wants times that strictly increase. */
    long advanceTo(long time) {
        lastTime = Math.max(time, lastTime + 1);
        return lastTime;
    }

    private boolean hasRoom() {
        if (open.size() == MAX_DEPTH) {
            losses.drop(Losses.Cause.DEPTH, 1);
        }
        return open.size() < MAX_DEPTH;
    }
}
