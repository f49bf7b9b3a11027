package dev.rocprofsys.agent.mpi;

import dev.rocprofsys.core.event.SharedArrows;

/**
 * A rank's place in a communicator.
 *
 * @param own a hash of the world ranks in its group, in their order
 * @param peers the same of the group that it talks to, which differs only in an intercommunicator
 */
record Membership(int rank, int size, long own, long peers) {
    static Membership of(int rank, int[] own, int[] peers) {
        return new Membership(rank, own.length, hash(own), hash(peers));
    }

    boolean isInter() {
        return own != peers;
    }

    /** Equal for all members, in either group. */
    long members() {
        return own + peers;
    }

    /** Whether all are in this job's world. Other worlds number their ranks and communicators by themselves. */
    boolean isWithinWorld() {
        return own != 0 && peers != 0;
    }

    private static long hash(int[] worldRanks) {
        long hash = 1;
        for (int rank : worldRanks) {
            if (rank < 0) {
                return 0;
            }
            hash = SharedArrows.mix(hash, rank);
        }
        return hash;
    }
}
