package dev.rocprofsys.core.buffer;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The stack of a recorder's open slices. A handle holds a slice's depth and how often that depth has been used, so a
 * stale one is told from the slice that now stands in its place.
 */
final class OpenSlices {
    /** Perfetto has 512 levels, and an instant takes one. */
    static final int MAX_DEPTH = 511;

    private static final int GENERATION_BITS = 4;
    private static final int GENERATION_MASK = (1 << GENERATION_BITS) - 1;
    private static final long NOT_ENDED = 0;

    private int[] handles = new int[4];

    // The only state that other threads write, and only when the application misuses a region. A lost write means that
    // the slice ends with its parent.
    private long @Nullable [] endedElsewhere;

    /** A field, since it must change after a commit with no call between that could overflow the stack. */
    int depth;

    static int depthOf(int handle) {
        return (handle >> GENERATION_BITS) - 1;
    }

    /** Returns the handle of the next slice, which counts as open once {@link #depth} has grown. */
    int prepare() {
        if (depth == handles.length) {
            handles = Arrays.copyOf(handles, Math.min(2 * depth, MAX_DEPTH));
        }
        if (endedElsewhere != null) {
            endedElsewhere[depth] = NOT_ENDED;
        }
        return next();
    }

    boolean canPushQuickly() {
        return depth < handles.length && endedElsewhere == null;
    }

    boolean canPopQuickly(int handle) {
        return depth > 0 && handles[depth - 1] == handle && endedElsewhere == null;
    }

    /** As {@link #prepare}, if {@link #canPushQuickly}. */
    int next() {
        int handle = (depth + 1) << GENERATION_BITS | ((handles[depth] + 1) & GENERATION_MASK);
        handles[depth] = handle;
        return handle;
    }

    boolean contains(int handle) {
        int index = depthOf(handle);
        int[] current = handles;
        return index >= 0 && index < depth && index < current.length && current[index] == handle;
    }

    /** May be called by any thread. */
    void endElsewhere(int handle, long time) {
        if (contains(handle)) {
            long[] times = endedElsewhere == null ? new long[MAX_DEPTH] : endedElsewhere;
            times[depthOf(handle)] = time;
            endedElsewhere = times;
        }
    }

    boolean innermostEndedElsewhere() {
        return endedElsewhere != null && depth > 0 && endedElsewhere[depth - 1] != NOT_ENDED;
    }

    long endTimeAt(int index, long otherwise) {
        long[] times = endedElsewhere;
        return times != null && times[index] != NOT_ENDED ? times[index] : otherwise;
    }
}
