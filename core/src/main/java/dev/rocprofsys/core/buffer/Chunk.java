package dev.rocprofsys.core.buffer;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/** A link in one track's chain of words. One thread appends, and the drain reads what it has published. */
final class Chunk {
    private static final AtomicIntegerFieldUpdater<Chunk> PUBLISHED =
            AtomicIntegerFieldUpdater.newUpdater(Chunk.class, "published");

    final long[] words;

    /** Set after the last {@link #publish}: a reader that sees it, and then reads the count, has the final count. */
    volatile @Nullable Chunk next;

    private volatile int published;

    Chunk(int size) {
        words = new long[size];
    }

    /** A release store. It costs no fence on x86, and whoever reads the count also sees the words before it. */
    void publish(int count) {
        PUBLISHED.lazySet(this, count);
    }

    int published() {
        return published;
    }

    void clear() {
        published = 0;
        next = null;
    }
}
