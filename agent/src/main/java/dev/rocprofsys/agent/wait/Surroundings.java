package dev.rocprofsys.agent.wait;

import org.jspecify.annotations.Nullable;

/** The tasks that a thread is inside of, as far as its waits need to know them. */
public interface Surroundings {
    /** Records the innermost task after all if the throttle left it out, since a slice is about to come inside it. */
    void reveal(long latestBegin);

    /**
     * The innermost open slice, if it is that of the task which completes this future, or of any task for null.
     * Otherwise {@link Recorder#NO_SLICE}.
     */
    int sliceThatCompletes(@Nullable Object future);
}
