package dev.rocprofsys.agent.wait;

import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Keys;

/** The time that a thread spends waiting for work. The thread writes it, and the watcher reads it without a lock. */
public final class IdleClock {
    private boolean fetching;
    private boolean selecting;
    private volatile long since;
    private long stretches;
    private long emptyAt;
    private long idleNanos;
    private long selectNanos;

    /** The watcher's own: the idle time that it has seen, in a stretch that began before the agent attached. */
    private volatile long sightedNanos;

    /** While a pool's thread fetches its next task, whatever it waits for is idle time. */
    public void setFetching(boolean value) {
        fetching = value;
    }

    /** How often the thread has been idle. */
    public long stretches() {
        return stretches;
    }

    /** When the thread last saw its queue empty, or 0. Other idle waits, such as for the queue's lock, prove nothing. */
    public long emptyAt() {
        return emptyAt;
    }

    /** A queue awaits a condition under its lock, and only when it is empty. */
    void noteAwaiting() {
        if (fetching) {
            emptyAt = System.nanoTime();
        }
    }

    /** Returns false if the thread is idle already. */
    public boolean begin(boolean inSelect) {
        if (since != 0) {
            return false;
        }
        selecting = inSelect;
        stretches++;
        since = System.nanoTime();
        return true;
    }

    public void end() {
        long start = since;
        if (start != 0) {
            since = 0;
            long nanos = System.nanoTime() - start;
            idleNanos += nanos;
            selectNanos += selecting ? nanos : 0;
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the watcher writes.
    void addSighted(long nanos) {
        sightedNanos += nanos;
    }

    boolean isIdleOrFetching() {
        return fetching || since != 0;
    }

    long since() {
        return since;
    }

    /** Adds the readings to an event, with the stretch that is in progress. */
    public Recorder annotate(Recorder event, long now) {
        long idle = idleNanos + sightedNanos;
        long select = selectNanos;
        long start = since;
        long current = start == 0 ? 0 : Math.max(0, now - start);
        return event.argIfPositive(Keys.IDLE, idle + current)
                .argIfPositive(Keys.SELECT, select + (selecting ? current : 0));
    }
}
