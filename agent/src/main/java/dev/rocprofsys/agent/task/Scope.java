package dev.rocprofsys.agent.task;

import dev.rocprofsys.core.buffer.Recorder;
import org.jspecify.annotations.Nullable;

/** A parallel region or a task that a thread is inside of. {@link Activity} reuses these. */
final class Scope {
    enum Role {
        /** The thread's own code, outside of all the others. */
        THREAD,
        /** The call that makes a parallel region, outside of its tasks. */
        REGION,
        FORK_JOIN_TASK,
        EXECUTOR_TASK,
        /** A future's stage that runs on the thread that completed its source. */
        INLINE_STAGE
    }

    Role role = Role.THREAD;
    int slice;

    /** The slice at which the arrows to the tasks that it forks start. */
    int forkSource;

    @Nullable
    TaskKind kind;

    @Nullable
    Object task;

    /** The future that a stage completes, and an arrow that its begin carries for whatever depends on that. */
    @Nullable
    Object future;

    long spareArrow;
    boolean completed;

    /** For the throttle: 0 if the run is not timed. */
    long start;

    long nestedNanos;

    /** The thread's count of throttled runs when this was entered. Those have no scope, and so hide in this one. */
    long throttledRunsBefore;

    Waits.@Nullable Waiter waiter;

    void clear() {
        kind = null;
        task = null;
        future = null;
        waiter = null;
        spareArrow = Recorder.NO_ARROW;
        completed = false;
        start = 0;
        nestedNanos = 0;
    }
}
