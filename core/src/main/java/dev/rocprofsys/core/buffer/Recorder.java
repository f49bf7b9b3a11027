package dev.rocprofsys.core.buffer;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Track;

/**
 * Writes the events of one track. One thread at a time may use it; it takes no lock and does no I/O.
 *
 * <pre>{@code
 * int slice = recorder.begin(category, name).arg(key, 42).arrowIn(arrow).open();
 * recorder.amend(slice).arg(result, 7).commit();
 * recorder.end(slice);
 * }</pre>
 *
 * An event that is switched off or finds no room is skipped whole. Room for the end of each open slice is always kept,
 * so a slice is never half recorded.
 */
public final class Recorder {
    /** The handle of a slice that was not recorded. Every method accepts it. */
    public static final int NO_SLICE = 0;

    public static final long NO_ARROW = 0;

    private static final int ARROWS_PER_BLOCK = 1024;

    private final Buffers buffers;
    private final Track track;
    private final ChunkWriter writer;
    private final OpenSlices open = new OpenSlices();
    private boolean writing;
    private boolean paused;
    private long nextArrow;
    private long lastTime;
    private volatile boolean finished;

    Recorder(Buffers buffers, Track track, ChunkWriter writer) {
        this.buffers = buffers;
        this.track = track;
        this.writer = writer;
    }

    public Track track() {
        return track;
    }

    public void setPaused(boolean value) {
        if (paused != value) {
            track.notePause(value);
        }
        paused = value;
    }

    public boolean records(Name category) {
        return !paused && buffers.records(category);
    }

    public boolean records(String category) {
        return !paused && buffers.records(category);
    }

    public boolean recordedAt(String category, long time) {
        return !paused && buffers.recordedAt(buffers.names().of(category), time);
    }

    /** The time of the latest event. A slice that is written after the fact cannot begin before it. */
    public long lastTime() {
        return lastTime;
    }

    public Recorder begin(String category, String name, long time) {
        return begin(category, buffers.names().of(name), time);
    }

    public Recorder begin(String category, Name name, long time) {
        return begin(buffers.names().of(category), name, time);
    }

    public Recorder instant(String category, String name, long time) {
        return instant(buffers.names().of(category), buffers.names().of(name), time);
    }

    /** Starts a slice, which {@link #open} completes. */
    public Recorder begin(Name category, Name name) {
        return begin(category, name, System.nanoTime());
    }

    public Recorder begin(Name category, Name name, long time) {
        start(Word.BEGIN, category, name, time);
        if (writing && open.depth == OpenSlices.MAX_DEPTH) {
            drop(Losses.Cause.DEPTH);
        }
        return this;
    }

    /** Starts an instant, which {@link #commit} completes. */
    public Recorder instant(Name category, Name name) {
        return instant(category, name, System.nanoTime());
    }

    public Recorder instant(Name category, Name name, long time) {
        start(Word.INSTANT, category, name, time);
        return this;
    }

    /** Writes what was learnt after the fact, if it was being recorded when it began. {@link #open} completes it. */
    public Recorder beginLate(Name category, Name name, long time) {
        writer.rewind();
        writing = open.depth < OpenSlices.MAX_DEPTH && buffers.recordedAt(category, time);
        putHeader(Word.BEGIN, category, name, time);
        return this;
    }

    /** Starts an addition to an open slice, which {@link #commit} completes. */
    @OutOfLine
    public Recorder amend(int slice) {
        writer.rewind();
        writing = open.contains(slice);
        if (makeRoom(1)) {
            writer.put(Word.of(Word.AMEND, OpenSlices.depthOf(slice)));
        }
        return this;
    }

    public Recorder arg(Name key, long value) {
        return arg(Word.LONG, key, value);
    }

    public Recorder arg(Name key, double value) {
        return arg(Word.DOUBLE, key, Double.doubleToRawLongBits(value));
    }

    public Recorder arg(Name key, boolean value) {
        return arg(Word.BOOLEAN, key, value ? 1 : 0);
    }

    public Recorder arg(Name key, Name value) {
        return value.isInterned() ? arg(Word.TEXT, key, value.id()) : arg(key, value.text());
    }

    /** Adds text that is unlikely to recur, and so is not worth interning. */
    @OutOfLine
    public Recorder arg(Name key, String value) {
        arg(Word.TEXT, key, 0);
        if (makeRoom(Word.textWords(value))) {
            writer.putText(value);
        }
        return this;
    }

    public Recorder arg(String key, long value) {
        return arg(buffers.names().of(key), value);
    }

    public Recorder arg(String key, Name value) {
        return arg(buffers.names().of(key), value);
    }

    public Recorder arg(String key, String value) {
        return arg(buffers.names().of(key), value);
    }

    public Recorder argIfPositive(String key, long value) {
        return value > 0 ? arg(key, value) : this;
    }

    /** Adds an argument that is true where it is present. */
    public Recorder flag(String key, boolean present) {
        return present ? arg(buffers.names().of(key), true) : this;
    }

    public Recorder arrowIn(long arrow) {
        return arrow(Word.ARROW_IN, arrow);
    }

    public Recorder arrowOut(long arrow) {
        return arrow(Word.ARROW_OUT, arrow);
    }

    /** Says that the slice being begun may {@link #fork}. */
    public Recorder forking() {
        return mark(Word.FORKS);
    }

    /** Says that the trace gets the slice being begun from another recorder. */
    public Recorder forProfileOnly() {
        return mark(Word.PROFILE_ONLY);
    }

    /** Begins a slice that has no attributes. It does what {@code begin(...).open()} does, in half the instructions. */
    public int open(Name category, Name name) {
        return open(category, name, System.nanoTime());
    }

    public int open(Name category, Name name, long time) {
        boolean plain = category.isInterned()
                && name.isInterned()
                && records(category)
                && open.canPushQuickly()
                && !track.hasCpuClock()
                && writer.hasRoom(open.depth + 3);
        if (!plain) {
            return begin(category, name, time).open();
        }
        int slice = open.next();
        lastTime = time;
        writer.commit(Word.of(Word.BEGIN, time), Word.ids(category, name));
        open.depth++;
        return slice;
    }

    /** Completes a {@link #begin}, and returns the slice's handle. */
    public int open() {
        if (!writing) {
            return NO_SLICE;
        }
        int slice = open.prepare();
        writer.commit();
        open.depth++;
        return slice;
    }

    /** Completes an {@link #instant} or an {@link #amend}, and tells whether it was recorded. */
    public boolean commit() {
        if (writing) {
            writer.commit();
        }
        return writing;
    }

    /** Ends a slice and those inside it. Does nothing if it has ended already. */
    public void end(int slice) {
        if (open.contains(slice)) {
            end(slice, System.nanoTime());
        }
    }

    public void end(int slice, long time) {
        if (open.canPopQuickly(slice) && !track.hasCpuClock()) {
            lastTime = time;
            writer.commit(Word.of(Word.END, time));
            open.depth--;
            return;
        }
        while (open.contains(slice)) {
            endInnermost(time);
        }
    }

    /** Ends all slices but the outermost {@code depth}. */
    public void endAllBut(int depth, long time) {
        while (open.depth > depth) {
            endInnermost(time);
        }
    }

    /** Lets any thread end a slice. The recorder's own thread writes that end with its next event. */
    public void endFromAnotherThread(int slice) {
        open.endElsewhere(slice, System.nanoTime());
    }

    public boolean isInnermost(int slice) {
        return open.contains(slice) && OpenSlices.depthOf(slice) == open.depth - 1;
    }

    public boolean isOpen(int slice) {
        return open.contains(slice);
    }

    /** Starts an arrow from this moment of an open slice, and returns it. */
    public long fork(int slice) {
        long arrow = newArrow();
        return fork(slice, arrow) ? arrow : NO_ARROW;
    }

    /** Starts an arrow whose id is given, and tells whether it was recorded. */
    @OutOfLine
    public boolean fork(int slice, long arrow) {
        writer.rewind();
        writing = open.contains(slice) && !paused && buffers.isRecording();
        if (!makeRoom(3)) {
            return false;
        }
        writer.put(Word.of(Word.FORK, System.nanoTime()));
        writer.put(OpenSlices.depthOf(slice));
        writer.put(arrow);
        writer.commit();
        return true;
    }

    public void counter(Name category, Name name, Name unit, long time, double value) {
        writer.rewind();
        writing = records(category);
        putHeader(Word.COUNTER, unit, name, time);
        if (makeRoom(1)) {
            writer.put(Double.doubleToRawLongBits(value));
            writer.commit();
        }
    }

    public long newArrow() {
        if (nextArrow % ARROWS_PER_BLOCK == 0) {
            nextArrow = buffers.reserveArrows(ARROWS_PER_BLOCK);
        }
        return nextArrow++;
    }

    /** Says that no event will follow, so that the drain can free the buffer. */
    public void finish() {
        finished = true;
    }

    long endTimeAt(int depth, long otherwise) {
        return open.endTimeAt(depth, otherwise);
    }

    boolean isFinished() {
        return finished;
    }

    @OutOfLine
    private void start(int kind, Name category, Name name, long time) {
        while (open.innermostEndedElsewhere()) {
            endInnermost(time);
        }
        writer.rewind();
        writing = records(category);
        if (writing && kind == Word.BEGIN) {
            putCpuTime();
        }
        putHeader(kind, category, name, time);
    }

    /** No room is kept for readings: when memory is short, the one before stands in. */
    private void putCpuTime() {
        if (track.hasCpuClock() && writer.makeRoom(open.depth + 1)) {
            writer.put(Word.of(Word.CPU_TIME, track.cpuTime()));
        }
    }

    private void putHeader(int kind, Name qualifier, Name name, long time) {
        if (makeRoom(2 + Word.textWords(qualifier) + Word.textWords(name))) {
            lastTime = time;
            writer.put(Word.of(kind, time));
            writer.put(Word.ids(qualifier, name));
            writer.putText(qualifier);
            writer.putText(name);
        }
    }

    @OutOfLine
    private Recorder arg(int kind, Name key, long value) {
        if (makeRoom(2 + Word.textWords(key))) {
            writer.put(Word.of(kind, key.id()));
            writer.putText(key);
            writer.put(value);
        }
        return this;
    }

    private Recorder mark(int kind) {
        if (makeRoom(1)) {
            writer.put(Word.of(kind, 0));
        }
        return this;
    }

    @OutOfLine
    private Recorder arrow(int kind, long arrow) {
        if (arrow != NO_ARROW && makeRoom(2)) {
            writer.put(Word.of(kind, 0));
            writer.put(arrow);
        }
        return this;
    }

    @OutOfLine
    private void endInnermost(long time) {
        lastTime = time;
        writer.rewind();
        putCpuTime();
        writer.put(Word.of(Word.END, open.endTimeAt(open.depth - 1, time)));
        writer.commit();
        open.depth--;
    }

    /** Asks for a word more for each open slice's end, and one for the slice that this event may begin. */
    private boolean makeRoom(int words) {
        if (writing && !writer.makeRoom(words + open.depth + 1)) {
            drop(Losses.Cause.MEMORY);
        }
        return writing;
    }

    @OutOfLine
    private void drop(Losses.Cause cause) {
        writing = false;
        buffers.losses().drop(cause, 1);
    }
}
