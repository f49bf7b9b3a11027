package dev.rocprofsys.nativebridge.merge;

import java.util.Random;

/** Gives both ends of an arrow the same id, from numbers that each end knows. */
public final class ArrowIds {
    /** Arrows connect within a file, and files get merged, so each process has ids of its own. */
    private final long first = new Random().nextLong();

    public long of(long number) {
        return ((first + number) & ((1L << 62) - 1)) | 1L << 62;
    }
}
