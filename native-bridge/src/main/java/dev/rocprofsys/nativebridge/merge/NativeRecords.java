package dev.rocprofsys.nativebridge.merge;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.settings.Settings;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.ring.NativeRecord;
import dev.rocprofsys.nativebridge.ring.RecordRing;
import dev.rocprofsys.nativebridge.ring.RecordWriter;
import dev.rocprofsys.nativebridge.runtime.Tracer;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The ring, its writer, and the reader of each type of record. Tracers set it up, and the drain thread reads it. */
final class NativeRecords {
    private static final int MAX_RING_MB = 1024;

    /** The ring lies outside the heap, and holds whole records, so it may be larger than the heap's buffers. */
    private static final int RING_MB_PER_BUFFER_MB = 4;

    private record Type(Tracer tracer, RecordReader reader) {}

    final RecordRing ring;
    final RecordWriter writer;
    private final Losses losses;
    private final List<Type> types = new CopyOnWriteArrayList<>();
    private long position;
    private long lastTime;
    private int dropsSeen;
    private long dropsCounted;

    NativeRecords(Recording recording) throws NativeException {
        long megabytes = RING_MB_PER_BUFFER_MB * recording.configuration().get(Settings.BUFFER_MEMORY_MB);
        this.ring = new RecordRing(Integer.highestOneBit((int) Math.min(MAX_RING_MB, megabytes)) << 20);
        this.writer = new RecordWriter(ring);
        this.losses = recording.losses();
    }

    synchronized int addType(Tracer tracer, RecordReader reader) {
        types.add(new Type(tracer, reader));
        return types.size() - 1;
    }

    /** The position of the first record that has not been read. */
    long position() {
        return position;
    }

    /** Reads what has been written so far. */
    void read() throws IOException {
        for (long head = ring.head(); position < head && ring.await(position); ) {
            NativeRecord record = ring.recordAt(position);
            position = record.nextPosition();
            if (record.dropsBefore() - dropsSeen > 0) {
                dropsSeen = record.dropsBefore();
                endAll(lastTime);
            }
            lastTime = record.time();
            dispatch(record, null);
        }
        long drops = ring.drops();
        losses.drop(Losses.Cause.MEMORY, drops - dropsCounted);
        dropsCounted = drops;
    }

    /** Has a record read, or drawn if a thread is given. A reader's fault stops only its own tracer. */
    void dispatch(NativeRecord record, @Nullable NativeThread thread) throws IOException {
        Type type = types.get(record.type());
        try {
            if (!type.tracer.isActive()) {
                return;
            }
            if (thread == null) {
                type.reader.read(record);
            } else {
                type.reader.draw(record, thread);
            }
        } catch (RuntimeException | LinkageError | OutOfMemoryError fault) {
            type.tracer.handle(fault);
        }
    }

    void closeReaders(long time) throws IOException {
        endAll((int) dropsCounted == dropsSeen ? time : lastTime);
        types.forEach(type -> type.reader.close());
    }

    private void endAll(long time) throws IOException {
        for (Type type : types) {
            type.reader.endAll(time);
        }
    }
}
