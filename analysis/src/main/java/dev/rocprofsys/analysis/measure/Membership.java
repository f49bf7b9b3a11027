package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;

/** Which run of a parallel region each slice belongs to: a forked task by its arrow, and all else by its parent. */
final class Membership {
    static final int NO_RUN = -1;

    private static final int UNKNOWN = -2;

    /** The regions' slices. A run is an index into this. */
    final int[] runs;

    private final Slices slices;
    /** Each slice's run plus two, so that 0 stands for unknown. */
    private final Longs runOfSlice;

    Membership(Slices slices) {
        this.slices = slices;
        runs = slices.with(Role.PARALLEL_REGION).toArray();
        runOfSlice = Longs.zeros(runs.length == 0 ? 0 : slices.size());
        for (int run = 0; run < runs.length; run++) {
            set(runs[run], run);
        }
        for (int slice = 0; slice < runOfSlice.size(); slice++) {
            resolve(slice);
        }
    }

    int runOf(int slice) {
        return slice == Slices.NONE || runs.length == 0 ? NO_RUN : (int) runOfSlice.get(slice) + UNKNOWN;
    }

    /** Goes up twice: first to find the run, marking the way in case it is a circle, and then to note it. */
    private void resolve(int slice) {
        int known = slice;
        int steps = 0;
        for (; runOf(known) == UNKNOWN; known = originOf(known), steps++) {
            set(known, NO_RUN);
        }
        int run = runOf(known);
        for (int member = slice; steps > 0; member = originOf(member), steps--) {
            set(member, run);
        }
    }

    private void set(int slice, int run) {
        runOfSlice.set(slice, (long) run - UNKNOWN);
    }

    private int originOf(int slice) {
        boolean forked = slices.is(slice, Role.FORKED_TASK) && slices.cause(slice) != Slices.NONE;
        return forked ? slices.cause(slice) : slices.parent(slice);
    }
}
