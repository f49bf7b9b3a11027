package dev.rocprofsys.analysis.path;

import dev.rocprofsys.analysis.timeline.Track;

/**
 * A stretch of a path.
 *
 * @param slice the innermost one, or none between slices
 */
public record Segment(Track track, int slice, long from, long to, String name, Kind kind) {
    public enum Kind {
        /** A thread runs the program's code, or blocks where no slice shows it. */
        CODE,
        /** From the moment that work could go on until it did. */
        HAND_OFF,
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
