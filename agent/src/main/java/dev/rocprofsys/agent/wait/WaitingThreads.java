package dev.rocprofsys.agent.wait;

import dev.rocprofsys.core.buffer.Recorder;
import org.jspecify.annotations.Nullable;

/** Finds what is kept of threads' waits. The JVM's own threads have none. */
public interface WaitingThreads {
    /** That of the calling thread. A virtual thread that the throttle has left out has none. */
    @Nullable
    ThreadWaits currentWaits();

    /** As {@link #currentWaits}, but it begins to record a virtual thread that was left out. */
    @Nullable
    ThreadWaits recordCurrentWaits();

    /** Finds only what exists, and so loads no class. */
    @Nullable
    ThreadWaits waitsOf(Thread thread);

    @Nullable
    ThreadWaits waitsOf(long threadId);

    /** That of the thread that carries the calling virtual thread, for the waits of those that are left out. */
    @Nullable
    ThreadWaits carriersWaits();

    /** The calling thread's recorder, unless the throttle has left the thread out. */
    @Nullable
    Recorder currentRecorder();
}
