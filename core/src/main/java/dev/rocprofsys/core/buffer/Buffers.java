package dev.rocprofsys.core.buffer;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.event.CategoryFilter;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.event.Track;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** All the recorders of one recording, and what they share. */
public final class Buffers {
    /** A track's objects, in the source, here and in the sink. */
    private static final int TRACK_BYTES = 640;

    private final MemoryBudget budget;
    private final Names names;
    private final ChunkPool pool;

    private final CategoryFilter filter;
    private final Losses losses;
    private final Pauses pauses = new Pauses();
    private final AtomicReference<@Nullable EventReader> newest = new AtomicReference<>();

    // Arrows connect within a file, and files get merged. Each process counts from a place of its own.
    private final AtomicLong arrows = new AtomicLong((new Random().nextLong() >>> 2 | 1L << 62) & (-1L << 20));

    private volatile boolean recording = true;
    private volatile boolean paused;
    private volatile boolean betweenWindows;
    private volatile boolean closed;

    /** The drain's own. */
    private final ArrayList<EventReader> readers = new ArrayList<>();

    /** A field, so that a full heap in the middle of adopting them loses none. */
    private @Nullable EventReader unadopted;

    /** The thread {@code drain} is unparked when events pile up. */
    public Buffers(long budgetBytes, CategoryFilter filter, Losses losses, Thread drain) {
        this.budget = new MemoryBudget(budgetBytes);
        this.names = new Names(budget.share(16).takeAllNow());
        this.pool = new ChunkPool(budget, drain);
        this.filter = filter;
        this.losses = losses;
    }

    public MemoryBudget budget() {
        return budget;
    }

    public Names names() {
        return names;
    }

    public Losses losses() {
        return losses;
    }

    public boolean isRecording() {
        return recording;
    }

    public boolean records(Name category) {
        return records(category.text());
    }

    public boolean records(String category) {
        return recording && filter.allows(category);
    }

    /** When the latest pause ended. A wait that began earlier is drawn from then on. */
    public long recordingSince() {
        return pauses.lastSwitch();
    }

    public boolean recordedAt(Name category, long time) {
        return !pauses.include(time) && filter.allows(category.text());
    }

    /** The application's own pause. */
    public void setPaused(boolean value) {
        paused = value;
        updateRecording();
    }

    /** A pause that the settings ask for, which the application cannot end. */
    public void setBetweenWindows(boolean value) {
        betweenWindows = value;
        updateRecording();
    }

    /** Stops recording for good. */
    public void close() {
        closed = true;
        updateRecording();
    }

    /** Takes no lock: a thread whose result another has outdated meanwhile goes round again. */
    private void updateRecording() {
        boolean result;
        do {
            result = shouldRecord();
            pauses.set(!result);
            recording = result;
        } while (result != shouldRecord());
    }

    private boolean shouldRecord() {
        return !paused && !betweenWindows && !closed;
    }

    /** Returns null if the recording is over, or if the budget is spent, which counts as a loss. */
    @OutOfLine
    public @Nullable Recorder newRecorder(Track track) {
        if (closed) {
            return null;
        }
        if (budget.tryReserve(TRACK_BYTES)) {
            Chunk first = pool.acquire(0, ChunkPool.FIRST_WORDS);
            if (first != null) {
                pool.addBacklog(TRACK_BYTES);
                return register(track, first);
            }
            budget.release(TRACK_BYTES);
        }
        losses.drop(Losses.Cause.MEMORY, 1);
        return null;
    }

    /** The track of the thread with that kernel id, even if it has no events yet. For the drain only. */
    public @Nullable Track threadTrack(long tid) {
        List<EventReader> all = new ArrayList<>(readers);
        for (EventReader reader = newest.get(); reader != null; reader = reader.nextNew) {
            all.add(reader);
        }
        for (EventReader reader : all) {
            if (reader.track().isThread() && reader.track().tid() == tid) {
                return reader.track();
            }
        }
        return null;
    }

    /** Moves what is published into the sink. For the drain only. */
    public void drain(Sink sink) throws IOException {
        EventDecoder decoder = new EventDecoder(names);
        boolean caughtUp = true;
        pool.startPass();
        adoptNewReaders();
        for (int i = 0; i < readers.size(); i++) {
            EventReader reader = readers.get(i);
            // Read first: the events before a finish are then certain to be seen.
            boolean finished = reader.isFinished();
            if (!reader.read(decoder, sink)) {
                caughtUp = false;
            } else if (finished) {
                reader.closeTrack(System.nanoTime());
                reader.releaseChunks();
                budget.release(TRACK_BYTES);
                Collections.swap(readers, i--, readers.size() - 1);
                readers.remove(readers.size() - 1);
            }
        }
        if (!caughtUp) {
            LockSupport.unpark(Thread.currentThread());
        }
    }

    /** Empties the buffers after {@link #close}, and ends the slices that are still open. */
    public void drainForTheLastTime(Sink sink) throws IOException {
        long end = System.nanoTime();
        EventDecoder decoder = new EventDecoder(names);
        adoptNewReaders();
        for (EventReader reader : readers) {
            boolean caughtUp;
            do {
                caughtUp = reader.read(decoder, sink);
            } while (!caughtUp);
            reader.closeTrack(end);
        }
        readers.clear();
    }

    long reserveArrows(int count) {
        return arrows.getAndAdd(count);
    }

    private Recorder register(Track track, Chunk first) {
        Recorder recorder = new Recorder(this, track, new ChunkWriter(pool, first));
        EventReader reader = new EventReader(recorder, pool, first);
        do {
            reader.nextNew = newest.get();
        } while (!newest.compareAndSet(reader.nextNew, reader));
        return recorder;
    }

    private void adoptNewReaders() {
        int known = readers.size();
        unadopted = unadopted != null ? unadopted : newest.getAndSet(null);
        while (unadopted != null) {
            EventReader reader = unadopted;
            readers.add(reader);
            unadopted = reader.nextNew;
            reader.nextNew = null;
        }
        Collections.reverse(readers.subList(known, readers.size()));
    }
}
