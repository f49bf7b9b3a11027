package dev.rocprofsys.core.event;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A row of the timeline, on which slices nest. */
public final class Track {
    /** The tid of a thread that has not yet told us its own. Its events wait in the buffer. */
    public static final long UNKNOWN_TID = 0;

    private static final int REMEMBERED_PAUSES = 1024;

    /** Above any tid that Linux gives out. */
    private static final long FIRST_STAND_IN = 1 << 22;

    private static final AtomicLong MADE = new AtomicLong();

    private final long number = MADE.incrementAndGet();
    private @Nullable Track shared;
    private final boolean thread;
    private final @Nullable Track neighbour;
    private volatile String name;
    private volatile long tid;
    private volatile @Nullable Intervals pauses;
    private boolean device;

    /** Set by the thread itself. If the drain sees that late, it only does without a last reading. */
    private @Nullable LongSupplier cpuClock;

    private Track(boolean thread, String name, @Nullable Track neighbour) {
        this.thread = thread;
        this.neighbour = neighbour;
        this.name = name;
    }

    public static Track ofThread(String name) {
        return new Track(true, name, null);
    }

    /** A track under the process. Perfetto draws those of one name as one row, with a lane for each that is busy. */
    public static Track named(String name) {
        return new Track(false, name, null);
    }

    /** A {@link #named} track for a GPU's work. Its source picks that work by when it was launched. */
    public static Track ofDevice(String name) {
        Track track = named(name);
        track.device = true;
        return track;
    }

    /**
     * A track that belongs to the thread with this kernel id, for events that others learn of later. The thread may
     * have just died. {@code threadName} is used only if it has no track of its own.
     */
    public static Track beside(long tid, String threadName, String name) {
        Track neighbour = ofThread(threadName);
        neighbour.identify(tid);
        return new Track(false, name, neighbour);
    }

    /** A second way onto a track, for what another thread has seen happen there. Its events may be out of order. */
    public static Track sharing(Track original) {
        Track track = new Track(false, original.name, null);
        track.shared = original;
        return track;
    }

    /** The tid of a thread that has none of the kernel's, or whose own cannot be found. */
    public static long standInTid(long javaId) {
        return FIRST_STAND_IN + javaId;
    }

    /** The track that this one is {@link #sharing}, if any. */
    public @Nullable Track shared() {
        return shared;
    }

    /** Unique in this JVM. */
    public long number() {
        return number;
    }

    /** Stands for the thread that this track is {@link #beside}, if any. */
    public @Nullable Track neighbour() {
        return neighbour;
    }

    public boolean isThread() {
        return thread;
    }

    public boolean isDevice() {
        return device;
    }

    /** The thread itself notes that it has paused or resumed, for the sake of events that others write for it later. */
    public void notePause(boolean paused) {
        Intervals known = pauses;
        known = known != null ? known : new Intervals(REMEMBERED_PAUSES);
        pauses = known;
        if (paused) {
            known.open(System.nanoTime());
        } else {
            known.close(System.nanoTime());
        }
    }

    public boolean wasPausedAt(long time) {
        Intervals known = pauses;
        return known != null && known.include(time);
    }

    public String name() {
        return name;
    }

    public void rename(String newName) {
        name = newName;
    }

    public long tid() {
        return tid;
    }

    public void identify(long threadId) {
        tid = threadId;
    }

    /** From now on, each begin and end reads the thread's CPU time. Any thread may call the clock. */
    public void setCpuClock(LongSupplier clock) {
        cpuClock = clock;
    }

    public boolean hasCpuClock() {
        return cpuClock != null;
    }

    /** Reads the clock, or returns 0 if there is none. */
    public long cpuTime() {
        return cpuClock == null ? 0 : cpuClock.getAsLong();
    }

    public boolean isIdentified() {
        return shared != null ? shared.isIdentified() : !thread || tid != UNKNOWN_TID;
    }
}
