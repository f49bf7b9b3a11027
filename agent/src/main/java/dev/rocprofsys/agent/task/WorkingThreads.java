package dev.rocprofsys.agent.task;

import org.jspecify.annotations.Nullable;

/** Finds what is kept of the calling thread's tasks. */
public interface WorkingThreads {
    /** Null for a thread of the agent's, and for a virtual thread that the throttle has left out. */
    @Nullable
    ThreadTasks currentTasks();
}
