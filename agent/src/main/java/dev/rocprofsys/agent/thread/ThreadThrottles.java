package dev.rocprofsys.agent.thread;

import dev.rocprofsys.agent.throttle.Throttle;
import dev.rocprofsys.agent.throttle.Throttles;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.EventNames;
import org.jspecify.annotations.Nullable;

/** Decides which new threads are recorded. One that an executor makes for a task is recorded if the task is. */
public final class ThreadThrottles {
    /** A thread's state, track, start and life. */
    private static final int THREAD_COST = 4;

    /** Such a thread, its task and the submission. */
    private static final int TASK_COST = 6;

    /**
     * Recording a virtual thread that is over sooner slows it several times over. The carriers may then fall behind
     * whoever starts such threads, until the queued ones fill the heap. So each counts as several.
     */
    private static final long FLEETING_NANOS = 200_000;

    private static final int FLEETING_SURCHARGE = 3;

    /** For the tasks of executors that start a thread for each. */
    public final Throttle tasks;

    private final Throttle platform;
    private final Throttle virtual;

    public ThreadThrottles(Throttles throttles) {
        this.platform = throttles.create(Categories.PTHREAD, EventNames.THREAD_LIFE, THREAD_COST);
        this.virtual = throttles.create(Categories.PTHREAD, EventNames.VIRTUAL_THREAD_LIFE, THREAD_COST);
        this.tasks = throttles.createUnreported("tasks with threads of their own", TASK_COST);
    }

    /** Tells whether to record a thread that is about to start. If not, it has been counted. */
    public boolean admits(boolean isVirtual, boolean isForARecordedTask) {
        Throttle throttle = isVirtual ? virtual : platform;
        if (isForARecordedTask) {
            throttle.charge(1);
            return true;
        }
        return throttle.admits();
    }

    /**
     * A recorded virtual thread has ended, that long after it began to run. If it was made for a recorded task, only that
     * kind pays, so that a flood of one kind hides no other.
     */
    public void noteVirtualLife(long nanos, @Nullable Throttle ofTask) {
        if (nanos < FLEETING_NANOS) {
            virtual.charge(FLEETING_SURCHARGE);
            if (ofTask != null) {
                ofTask.charge((1 + FLEETING_SURCHARGE) * THREAD_COST - 1);
            }
        }
    }
}
