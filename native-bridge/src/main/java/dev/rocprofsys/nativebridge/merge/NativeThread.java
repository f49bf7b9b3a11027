package dev.rocprofsys.nativebridge.merge;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.nativebridge.ring.NativeRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The slices that native callbacks cause on one thread. A reader finds its own again by a key of its choice. */
public final class NativeThread {
    public static final int NOT_FOUND = -1;

    private record Begun(Object key, SliceStack.Entry entry) {}

    final PositionQueue deferred = new PositionQueue();
    private final MergingSink merger;
    private final List<Begun> begun = new ArrayList<>();

    /** Begins past {@link SliceStack#MAX_DEPTH}, which are only counted. */
    private long tooDeep;

    private int drops;
    private long lastTime;

    // A native thread that joins the JVM brings a track of its own, which replaces these.
    Track track;

    @Nullable
    SliceStack slices;

    /** Whether a {@link MergedTrack} feeds the track, and will close it. */
    boolean hasJavaSource;

    /** Whether that has brought an event since the last pass. */
    boolean hadJavaEvents;

    NativeThread(MergingSink merger, Track track) {
        this.merger = merger;
        this.track = track;
    }

    public long tid() {
        return track.tid();
    }

    /** Has {@link RecordReader#draw} called for a record, which may be another thread's. */
    public void defer(NativeRecord record) {
        if (deferred.isEmpty()) {
            merger.addWaiting(this);
        }
        deferred.add(record.position());
    }

    public boolean records(Name category, long time) {
        return merger.recording().buffers().recordedAt(category, time) && !track.wasPausedAt(time);
    }

    /** A slice that is not recorded is remembered too, so that its end does not take another. */
    public void begin(Object key, long time, Name category, Name name, @Nullable Details details) throws IOException {
        if (begun.size() == SliceStack.MAX_DEPTH) {
            tooDeep++;
            merger.recording().losses().drop(Losses.Cause.DEPTH, 1);
        } else if (records(category, time)) {
            begun.add(new Begun(key, slices().begin(time, category, name, details)));
        } else {
            begun.add(new Begun(key, new SliceStack.Entry()));
        }
    }

    public void instant(long time, Name category, Name name) throws IOException {
        if (records(category, time)) {
            slices().sink.instant(slices().advanceTo(time), category, name, null);
        }
    }

    /** The level of the innermost slice with that key, which is higher for inner slices, or {@link #NOT_FOUND}. */
    public int levelOf(Object key) {
        int level = begun.size() - 1;
        while (level > NOT_FOUND && !begun.get(level).key.equals(key)) {
            level--;
        }
        return level;
    }

    /** Ends the innermost slice with that key, if there is one, and those inside it. */
    public void end(Object key, long time) throws IOException {
        int level = levelOf(key);
        if (tooDeep > 0) {
            tooDeep--;
        } else if (level != NOT_FOUND) {
            endFrom(level, time);
        }
    }

    void endFrom(int level, long time) throws IOException {
        while (begun.size() > level) {
            SliceStack.Entry entry = begun.remove(begun.size() - 1).entry;
            if (entry.isOpen()) {
                slices().end(entry, time);
            }
        }
        tooDeep = 0;
    }

    /** Draws the deferred records that come before both limits. */
    void drawBefore(long time, long position) throws IOException {
        for (NativeRecord record = next(); record != null; record = next()) {
            if (record.time() >= time || record.position() >= position) {
                return;
            }
            deferred.removeFirst();
            endIfDropped(record.dropsBefore());
            lastTime = record.time();
            merger.draw(record, this);
        }
    }

    /** Comes before a Java event or the end of the track, up to which the open slices would otherwise be drawn. */
    void endIfDropped() throws IOException {
        if (!begun.isEmpty()) {
            NativeRecord record = next();
            endIfDropped(record != null ? record.dropsBefore() : (int) merger.drops());
        }
    }

    /** The ends of the open slices may be among the records that the ring has dropped since the last one was drawn. */
    private void endIfDropped(int dropsNow) throws IOException {
        if (dropsNow != drops) {
            drops = dropsNow;
            endAtLastRecord();
        }
    }

    void endAtLastRecord() throws IOException {
        endFrom(0, lastTime);
    }

    boolean hasRecordBefore(long time) {
        NativeRecord record = next();
        return record != null && record.time() < time;
    }

    SliceStack slices() {
        if (slices == null) {
            slices = merger.openTrack(track);
        }
        return slices;
    }

    private @Nullable NativeRecord next() {
        return deferred.isEmpty() ? null : merger.recordAt(deferred.first());
    }
}
