package dev.rocprofsys.agent.mpi;

import org.jspecify.annotations.Nullable;

/** How many blocks a rank hands to a call, or gets from it. */
enum Share {
    NONE,
    ONE,
    ONE_AT_ROOT,
    ONE_ELSEWHERE,

    /** A block for each rank of the communicator. */
    EACH,
    EACH_AT_ROOT;

    /** The elements in those blocks, by a count or an array of them. Negative if this rank has no such share. */
    long elements(@Nullable Object count, boolean isRoot, int rank, int size) {
        boolean applies = switch (this) {
            case NONE -> false;
            case ONE, EACH -> true;
            case ONE_AT_ROOT, EACH_AT_ROOT -> isRoot;
            case ONE_ELSEWHERE -> !isRoot;
        };
        boolean each = this == EACH || this == EACH_AT_ROOT;
        if (applies && count instanceof Integer block) {
            return each ? (long) block * size : block;
        }
        if (!applies || !(count instanceof int[] blocks) || blocks.length < size) {
            return -1;
        }
        long sum = 0;
        for (int i = 0; each && i < size; i++) {
            sum += blocks[i];
        }
        return each ? sum : blocks[rank];
    }
}
