package dev.rocprofsys.nativebridge.merge;

import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.event.StackSample;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.event.TrackSink;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.recording.Source;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.ring.NativeRecord;
import dev.rocprofsys.nativebridge.ring.RecordWriter;
import dev.rocprofsys.nativebridge.runtime.Lanes;
import dev.rocprofsys.nativebridge.runtime.Tracer;
import java.io.File;
import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stands before the recording's sink, and adds what native callbacks have put into the ring.
 *
 * <p>A thread writes its Java events to a buffer and its native ones to the ring, so the two must be merged by time. A
 * native record stays in the ring until the drain brings a later Java event of its thread, or until a whole pass brings
 * none, which shows that no earlier one is left.
 */
public final class MergingSink implements Sink, Source {
    private static final long REAP_INTERVAL_NANOS = 2_000_000_000;

    private final Recording recording;
    private volatile @Nullable NativeRecords records;

    // Only the drain thread touches the other fields.
    private Sink next = Sink.none();
    private final Map<Long, NativeThread> threads = new HashMap<>();
    private final Set<NativeThread> waiting = new LinkedHashSet<>();
    private long readUntil = Long.MIN_VALUE;
    private long readBeforePass;
    private boolean lastPass;
    private long lastReap = System.nanoTime();

    public MergingSink(Recording recording) {
        this.recording = recording;
        recording.add(this);
    }

    public Sink before(Sink sink) {
        next = sink;
        return this;
    }

    public Recording recording() {
        return recording;
    }

    public Name name(String text) {
        return recording.buffers().names().of(text);
    }

    /** Returns the type that callbacks must give the reader's records. */
    public int addReader(Tracer tracer, RecordReader reader) throws NativeException {
        return setUp().addType(tracer, reader);
    }

    public RecordWriter writer() throws NativeException {
        return setUp().writer;
    }

    public Lanes lanes(Supplier<Track> newTrack) {
        return new Lanes(next, recording.losses(), newTrack);
    }

    /** The thread that wrote a record. The name is for a thread that the JVM does not know. */
    public NativeThread threadOf(NativeRecord record, String name) {
        NativeThread thread = threads.get((long) record.tid());
        if (thread == null) {
            Track track = recording.buffers().threadTrack(record.tid());
            if (track == null) {
                track = Track.ofThread(name);
                track.identify(record.tid());
            }
            thread = new NativeThread(this, track);
            threads.put(track.tid(), thread);
        }
        return thread;
    }

    @Override
    public TrackSink open(Track track) {
        if (track.isDevice()) {
            return next.open(track);
        }
        NativeThread thread = track.isThread() ? threads.get(track.tid()) : null;
        if (thread == null || thread.hasJavaSource) {
            thread = new NativeThread(this, track);
        } else if (!thread.track.equals(track) && thread.slices != null && thread.slices.isEmpty()) {
            // A native thread has joined the JVM, or the kernel has reused its id.
            thread.slices.sink.close();
            thread.slices = null;
        }
        thread.track = track;
        thread.hasJavaSource = true;
        if (track.isThread()) {
            threads.put(track.tid(), thread);
        }
        return new MergedTrack(this, thread);
    }

    @Override
    public void stop() {
        lastPass = true;
    }

    @Override
    public void deliver(Sink sink) throws IOException {
        readUpTo(Long.MAX_VALUE);
        NativeRecords known = records;
        readBeforePass = known == null ? 0 : known.position();
        if (known != null && lastPass) {
            readUntil = Long.MAX_VALUE;
            known.closeReaders(System.nanoTime());
        }
    }

    @Override
    public void sample(StackSample sample) throws IOException {
        readUpTo(sample.time());
        next.sample(sample);
    }

    @Override
    public void describe(Map<String, String> facts) throws IOException {
        next.describe(facts);
    }

    @Override
    public void flush() throws IOException {
        NativeRecords known = records;
        if (known != null) {
            known.ring.release(drawQuietThreads(known.position()));
            closeDeadThreads();
        }
        next.flush();
    }

    @Override
    public void close() throws IOException {
        NativeRecords known = records;
        try (Sink unused = next) {
            for (NativeThread thread : List.copyOf(threads.values())) {
                closeTrack(thread);
            }
        } finally {
            if (known != null) {
                known.ring.close();
            }
        }
    }

    /** Makes sure that the records from before a time have been read. */
    void readUpTo(long time) throws IOException {
        NativeRecords known = records;
        if (known != null && time > readUntil) {
            readUntil = System.nanoTime();
            known.read();
        }
    }

    void closeTrack(NativeThread thread) throws IOException {
        thread.drawBefore(Long.MAX_VALUE, Long.MAX_VALUE);
        thread.endIfDropped();
        thread.endFrom(0, System.nanoTime());
        threads.remove(thread.tid(), thread);
        if (thread.slices != null) {
            thread.slices.sink.close();
            thread.slices = null;
        }
    }

    void addWaiting(NativeThread thread) {
        waiting.add(thread);
    }

    SliceStack openTrack(Track track) {
        return new SliceStack(next.open(track), recording.losses());
    }

    long drops() {
        NativeRecords known = records;
        return known == null ? 0 : known.ring.drops();
    }

    NativeRecord recordAt(long position) {
        return Objects.requireNonNull(records).ring.recordAt(position);
    }

    void draw(NativeRecord record, NativeThread thread) throws IOException {
        Objects.requireNonNull(records).dispatch(record, thread);
    }

    /** Returns the position of the oldest record that is still needed. */
    private long drawQuietThreads(long unread) throws IOException {
        long oldest = unread;
        for (Iterator<NativeThread> all = waiting.iterator(); all.hasNext(); ) {
            NativeThread thread = all.next();
            if (!thread.hadJavaEvents) {
                thread.drawBefore(Long.MAX_VALUE, readBeforePass);
            }
            thread.hadJavaEvents = false;
            if (thread.deferred.isEmpty()) {
                all.remove();
            } else {
                oldest = Math.min(oldest, thread.deferred.first());
            }
        }
        return oldest;
    }

    /** No event tells of the death of a thread that has no Java events. */
    private void closeDeadThreads() throws IOException {
        if (System.nanoTime() - lastReap > REAP_INTERVAL_NANOS) {
            lastReap = System.nanoTime();
            List<NativeThread> dead = threads.values().stream()
                    .filter(thread -> !thread.hasJavaSource && !new File("/proc/self/task/" + thread.tid()).exists())
                    .toList();
            readUpTo(Long.MAX_VALUE);
            for (NativeThread thread : dead) {
                thread.drawBefore(Long.MAX_VALUE, Long.MAX_VALUE);
                thread.endAtLastRecord();
                closeTrack(thread);
            }
        }
    }

    private synchronized NativeRecords setUp() throws NativeException {
        NativeRecords known = records;
        known = known != null ? known : new NativeRecords(recording);
        records = known;
        return known;
    }
}
