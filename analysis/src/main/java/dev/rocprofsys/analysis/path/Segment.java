package dev.rocprofsys.analysis.path;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.timeline.Track;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a path.
 *
 * @param slice the innermost one, or none between slices
 * @param state that of the whole stretch, unless the track's steps tell it
 */
public record Segment(
        Track track,
        int slice,
        long from,
        long to,
        String name,
        Kind kind,
        @Nullable State state) {
    public enum Kind {
        /** A thread runs the program's code, sleeps in it or does I/O. */
        CODE,
        /** From the moment that work could go on until it did. */
        HAND_OFF,
        /** A wait that a timeout or the outside world ended. */
        WAIT,
        CHILD_PROCESS,
        GPU,
        MPI,
        /** A wait with no arrow, or a time of which the trace says nothing. */
        UNEXPLAINED
    }

    public long duration() {
        return to - from;
    }
}
