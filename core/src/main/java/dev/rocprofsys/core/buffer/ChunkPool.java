package dev.rocprofsys.core.buffer;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Hands out chunks within the budget, and wakes the drain when they pile up. A track starts with a tiny chunk and
 * earns larger ones by filling it. Full-size chunks are recycled, so a busy thread allocates nothing.
 */
final class ChunkPool {
    static final int FIRST_WORDS = 32;
    static final int FULL_WORDS = 2048;

    private static final int GROWTH = 4;
    private static final int FRUGAL_WORDS = FIRST_WORDS * GROWTH;
    private static final int OVERHEAD_BYTES = 48;
    private static final long MAX_BACKLOG_BYTES = 4 << 20;

    private final MemoryBudget budget;
    private final Thread drain;
    private final long backlogBytes;
    private final AtomicLong bytesSincePass = new AtomicLong();
    private volatile boolean heapExhausted;

    // A ring that only the drain adds to. The counters never repeat, so a taker cannot be fooled by a reused slot.
    private final AtomicReferenceArray<@Nullable Chunk> spares;
    private final AtomicLong taken = new AtomicLong();
    private volatile long returned;

    ChunkPool(MemoryBudget budget, Thread drain) {
        this.budget = budget;
        this.drain = drain;
        this.backlogBytes = Math.min(MAX_BACKLOG_BYTES, budget.limit() / 16);
        long sparesBytes = budget.limit() / 8;
        budget.tryReserve(sparesBytes);
        this.spares = new AtomicReferenceArray<>((int) (sparesBytes / bytes(FULL_WORDS)) + 1);
    }

    /** Returns the chunk to follow one of {@code previousWords}, or null if there is no memory for it. */
    @Nullable
    Chunk acquire(int previousWords, int neededWords) {
        // Threads that go idle keep their chunk, so large ones must not be able to take the whole budget.
        int cap = budget.available() > budget.limit() / 4 ? FULL_WORDS : FRUGAL_WORDS;
        int size = Math.max(neededWords, Math.max(FIRST_WORDS, Math.min(previousWords * GROWTH, cap)));
        if (heapExhausted || !budget.tryReserve(bytes(size))) {
            return null;
        }
        addBacklog(bytes(size));
        Chunk spare = size == FULL_WORDS ? takeSpare() : null;
        return spare != null ? spare : allocate(size);
    }

    /** Notes memory that a pass of the drain would free. */
    void addBacklog(long bytes) {
        long backlog = bytesSincePass.addAndGet(bytes);
        if (backlog >= backlogBytes && backlog - bytes < backlogBytes) {
            LockSupport.unpark(drain);
        }
    }

    /** For the drain only. */
    @SuppressWarnings("NonAtomicVolatileUpdate")
    void release(Chunk chunk) {
        budget.release(bytes(chunk.words.length));
        if (chunk.words.length == FULL_WORDS && returned - taken.get() < spares.length()) {
            chunk.clear();
            spares.set((int) (returned % spares.length()), chunk);
            returned++;
        }
    }

    void startPass() {
        bytesSincePass.set(0);
        heapExhausted = false;
    }

    private @Nullable Chunk takeSpare() {
        for (long index = taken.get(); index < returned; index = taken.get()) {
            Chunk spare = spares.get((int) (index % spares.length()));
            if (taken.compareAndSet(index, index + 1)) {
                return spare;
            }
        }
        return null;
    }

    private @Nullable Chunk allocate(int size) {
        try {
            return new Chunk(size);
        } catch (OutOfMemoryError e) {
            // Each further try would cost the application a full collection.
            heapExhausted = true;
            budget.release(bytes(size));
            return null;
        }
    }

    private static long bytes(int words) {
        return (long) words * Long.BYTES + OVERHEAD_BYTES;
    }
}
