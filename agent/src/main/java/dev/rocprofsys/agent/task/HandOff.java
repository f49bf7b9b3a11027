package dev.rocprofsys.agent.task;

import org.jspecify.annotations.Nullable;

/** The far end of an arrow, waiting for the run that it leads to. */
final class HandOff extends WeakTable.Entry {
    static final int ANY_POOL = 0;

    final long arrow;

    /** When the task began to queue. For a virtual thread, its parent's tid. */
    final long value;

    final int pool;

    /** What to call the task, if its class does not say. */
    final @Nullable TaskKind kind;

    /** Whether the task passes the queue, as the first of a new worker. */
    volatile boolean direct;

    HandOff(Object task, long arrow, long value, int pool, @Nullable TaskKind kind) {
        super(task);
        this.arrow = arrow;
        this.value = value;
        this.pool = pool;
        this.kind = kind;
    }

    /** One Runnable may be queued in several pools at once. */
    @Override
    boolean matches(int runningPool) {
        return runningPool == ANY_POOL || runningPool == (direct ? newWorkerOf(pool) : pool);
    }

    /** The tag of a pool's {@link #direct} hand-offs. The ids of pools are negative. */
    static int newWorkerOf(int pool) {
        return pool & Integer.MAX_VALUE;
    }
}
