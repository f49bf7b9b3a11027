package dev.rocprofsys.analysis.graph;

import dev.rocprofsys.analysis.numbers.Concurrency;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.LinkedHashSet;
import java.util.Set;

/** Threads that take tasks from one queue, or that carry virtual threads. */
public final class WorkerPool {
    private final String name;
    private final Concurrency.Builder lives = new Concurrency.Builder();
    private final Set<Track> workers = new LinkedHashSet<>();
    private int threads;
    /** Whether its size is known to be a limit, as that of a fork-join pool is. */
    boolean isBounded;

    private long queuedNanos;
    private long workNanos;

    WorkerPool(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }

    public Set<Track> workers() {
        return workers;
    }

    /** The most that it had at once. */
    public int threads() {
        if (threads == 0) {
            threads = Math.max(1, lives.build().peak(0, Long.MAX_VALUE));
        }
        return threads;
    }

    /** How many tasks can run at once. A pool in which they hardly queued may grow without limit, for all we know. */
    public int capacity() {
        return isBounded || 100 * queuedNanos > workNanos ? threads() : Integer.MAX_VALUE;
    }

    /** Takes how long a task waited for its worker to end another, and how long it ran. */
    void addTask(long queued, long work) {
        queuedNanos += queued;
        workNanos += work;
    }

    void add(Track worker, ThreadHabits habits) {
        if (workers.add(worker)) {
            lives.add(habits.start, habits.end);
        }
    }
}
