package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.throttle.Throttle;
import org.jspecify.annotations.Nullable;

/** The call of {@code execute} or the like that a thread is in. Each thread has one, which it reuses. */
final class Submission {
    /** Null if the thread is in no such call, or one that is not recorded. */
    @Nullable
    Object task;

    @Nullable
    Pool pool;

    /** That of the submissions of the task's kind. */
    @Nullable
    Throttle throttle;

    long arrow;
    long time;

    /** When the task starts to queue, which for a scheduled one is its due time. */
    long due;

    /** Where the hand-off is just now. */
    Carrier carrier = Carrier.NONE_YET;

    Backlog.@Nullable Repeat repeat;

    /** The {@code submit} instant has the pool's name, and so waits while that is not known. */
    boolean instantIsDue;

    /** Whether the pool is making a worker that is to run this task first. */
    boolean passesQueue;

    /** The thread that an executor has made for the last recorded task, by its id. It must be recorded too. */
    long threadId;

    enum Carrier {
        /** It will be the queue's node, or the thread of a new worker. */
        NONE_YET,
        /** The task, in its pool's backlog. */
        BACKLOG,
        /** An object that stands for this submission alone. */
        OWN
    }
}
