package dev.rocprofsys.core.event;

/** A row of the timeline, on which slices nest. */
public final class Track {
    /** The tid of a thread that has not yet told us its own. Its events wait in the buffer. */
    public static final long UNKNOWN_TID = 0;

    private final boolean thread;
    private volatile String name;
    private volatile long tid;

    private Track(boolean thread, String name) {
        this.thread = thread;
        this.name = name;
    }

    public static Track ofThread(String name) {
        return new Track(true, name);
    }

    /** A track under the process. Perfetto draws those of one name as one row, with a lane for each that is busy. */
    public static Track named(String name) {
        return new Track(false, name);
    }

    public boolean isThread() {
        return thread;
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

    public boolean isIdentified() {
        return !thread || tid != UNKNOWN_TID;
    }
}
