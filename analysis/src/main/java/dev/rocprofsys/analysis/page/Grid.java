package dev.rocprofsys.analysis.page;

import dev.rocprofsys.analysis.timeline.Timeline;

/** Divides a run into equal steps. A step is the least time that the page can select. */
record Grid(long start, long wall, int steps) {
    /** Takes the part of a span that lies in one step. */
    interface PartVisitor {
        void accept(int step, long from, long to);
    }

    static Grid of(Timeline timeline, int steps) {
        return new Grid(timeline.start(), timeline.wall(), (int) Math.max(1, Math.min(steps, timeline.wall())));
    }

    long startOf(int step) {
        return start + wall / steps * step + wall % steps * step / steps;
    }

    /** A time outside the run belongs to the nearest step. */
    int stepOf(long time) {
        return (int) Math.max(0, Math.min(steps - 1, (time - start) / (double) Math.max(1, wall) * steps));
    }

    void split(long from, long to, PartVisitor visitor) {
        // Rounding may put a time one step too late.
        for (int step = Math.max(0, stepOf(from) - 1); step < steps && startOf(step) < to; step++) {
            long partFrom = Math.max(from, startOf(step));
            long partTo = Math.min(to, startOf(step + 1));
            if (partFrom < partTo) {
                visitor.accept(step, partFrom, partTo);
            }
        }
    }
}
