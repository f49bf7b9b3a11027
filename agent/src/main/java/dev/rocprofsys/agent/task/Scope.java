package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.throttle.Throttle;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import org.jspecify.annotations.Nullable;

/** A parallel region or a task that a thread is inside of. {@link ThreadTasks} reuses these. */
final class Scope {
    enum Role {
        /** The thread's own code, outside of all the others. */
        THREAD(Categories.TASK),
        /** The call that makes a parallel region, outside of its tasks. */
        REGION(Categories.OMPT),
        FORK_JOIN_TASK(Categories.OMPT),
        EXECUTOR_TASK(Categories.TASK),
        /** A future's stage that runs on the thread that completed its source. */
        INLINE_STAGE(Categories.TASK);

        final String category;

        Role(String category) {
            this.category = category;
        }
    }

    Role role = Role.THREAD;

    /** What a region's tasks are called, if they are the JDK's. Null in a region that is not recorded. */
    @Nullable
    TaskKind kind;

    /** The throttle that has decided on this scope. */
    @Nullable
    Throttle throttle;

    /** For a scope that is only counted, the tick at which it began. Otherwise 0. */
    long tick;

    // The rest is for a scope that is recorded.
    int slice;
    long start;
    long nestedNanos;

    /** It was counted at first, and is recorded for being long. So it says nothing of the others' time. */
    boolean revealed;

    /** The thread's count of such runs at the start. Those of fork-join tasks have no scope, and so hide in this one. */
    long countedBefore;

    /** The slice at which the arrows to the tasks that it forks start. */
    int forkSource;

    /** The object that is running. */
    @Nullable
    Object task;

    /** The future that a stage completes, and an arrow that its begin carries for whatever depends on that. */
    @Nullable
    Object future;

    long spareArrow;
    boolean completed;

    /** A region whose call only queues its task. */
    boolean asynchronous;

    void clear() {
        task = null;
        future = null;
        tick = 0;
        slice = Recorder.NO_SLICE;
        forkSource = Recorder.NO_SLICE;
        start = 0;
        nestedNanos = 0;
        revealed = false;
        spareArrow = Recorder.NO_ARROW;
        completed = false;
        asynchronous = false;
    }
}
