package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.internals.ObjectHeaders;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.buffer.MemoryBudget;
import dev.rocprofsys.core.recording.Source;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The arrows that wait for their runs, each under the identity of its carrier: an object that stands for one submission,
 * such as a future or a queue's node. It takes no lock, and the application's threads allocate nothing here.
 *
 * <p>A slot holds its carrier strongly at first, which most leave within microseconds. The drain makes the references
 * that it finds weak, so a task that never runs is not kept alive.
 */
final class HandOffs implements Source {
    // What a carrier is carrying. The ids of pools follow.
    static final int SUBMISSION = 1;
    static final int DEPENDENCY = 2;
    static final int FIRST_POOL = 3;

    // A slot's words. The key is FREE, BUSY, or the carrier's hash and a tag. Whoever makes it BUSY owns the slot.
    private static final int KEY = 0;
    private static final int ARROW = 1;
    private static final int TIME = 2;
    private static final int KIND = 3;
    private static final int WORDS = 4;
    private static final long FREE = 0;
    private static final long BUSY = -1;

    private static final int SLOT_BYTES = WORDS * Long.BYTES + Long.BYTES;
    private static final int PROBES = 4;

    /** A level is added when a carrier finds no slot in the earlier ones, so a short queue stays in the cache. */
    private static final int[] LEVEL_SLOTS = {1 << 10, 1 << 13, 1 << 15, 1 << 16, 1 << 18};

    private static final long FADE_NANOS = 100_000_000;

    private static final class Faded extends WeakReference<Object> {
        Faded(Object carrier) {
            super(carrier);
        }
    }

    private static final class Level {
        final AtomicLongArray words;
        final AtomicReferenceArray<@Nullable Object> carriers;
        volatile boolean used;

        Level(int slots) {
            words = new AtomicLongArray(slots * WORDS);
            carriers = new AtomicReferenceArray<>(slots);
        }

        int slot(int hash, int probe) {
            return (hash + probe) & (carriers.length() - 1);
        }

        boolean holds(int slot, Object carrier) {
            Object held = carriers.get(slot);
            return held == carrier || (held instanceof Faded faded && faded.get() == carrier);
        }

        boolean seize(int slot, long key) {
            return words.get(slot * WORDS + KEY) == key && words.compareAndSet(slot * WORDS + KEY, key, BUSY);
        }

        void free(int slot) {
            carriers.lazySet(slot, null);
            words.lazySet(slot * WORDS + KEY, FREE);
        }
    }

    private final MemoryBudget budget;
    private final Losses losses;
    private final AtomicReferenceArray<@Nullable Level> levels = new AtomicReferenceArray<>(LEVEL_SLOTS.length);
    private long lastFade = System.nanoTime();

    HandOffs(MemoryBudget budget, Losses losses) {
        this.budget = budget;
        this.losses = losses;
    }

    /** If there is no room, the arrow is counted as lost. */
    @OutOfLine
    void put(Object carrier, int tag, long arrow, long time, int kind) {
        int hash = System.identityHashCode(carrier);
        for (int index = 0; index < LEVEL_SLOTS.length; index++) {
            Level level = levelFor(index);
            for (int probe = 0; level != null && probe < PROBES; probe++) {
                int slot = level.slot(hash, probe);
                if (level.seize(slot, FREE)) {
                    level.words.setPlain(slot * WORDS + ARROW, arrow);
                    level.words.setPlain(slot * WORDS + TIME, time);
                    level.words.setPlain(slot * WORDS + KIND, kind);
                    level.carriers.lazySet(slot, carrier);
                    // Not lazily: either we see that the drain has reset the flag, or it sees the carrier.
                    level.words.set(slot * WORDS + KEY, keyOf(hash, tag));
                    if (!level.used) {
                        level.used = true;
                    }
                    return;
                }
            }
        }
        losses.drop(Losses.Cause.ARROW, 1);
    }

    /** Removes one of the carrier's hand-offs, and returns {@code result} filled with it. No two callers get the same. */
    @Nullable
    HandOff take(Object carrier, int tag, HandOff result) {
        return ObjectHeaders.mayHaveHash(carrier) && find(carrier, tag, result) ? result : null;
    }

    boolean has(Object carrier, int tag) {
        return ObjectHeaders.mayHaveHash(carrier) && find(carrier, tag, null);
    }

    @Override
    public void poll() {
        if (System.nanoTime() - lastFade >= FADE_NANOS) {
            fade();
            lastFade = System.nanoTime();
        }
    }

    /** Makes the references weak, and frees the slots of carriers that have been collected. */
    void fade() {
        for (int index = 0; index < LEVEL_SLOTS.length; index++) {
            Level level = levels.get(index);
            if (level != null && level.used) {
                level.used = false;
                for (int slot = 0; slot < level.carriers.length(); slot++) {
                    fade(level, slot);
                }
            }
        }
    }

    private static void fade(Level level, int slot) {
        Object carrier = level.carriers.get(slot);
        if (carrier == null) {
            return;
        }
        level.used = true;
        if (!(carrier instanceof Faded faded)) {
            level.carriers.compareAndSet(slot, carrier, new Faded(carrier));
        } else if (faded.refersTo(null)) {
            // Nobody can take this one any more, so the slot is ours if it still has it.
            if (level.carriers.compareAndSet(slot, faded, null)) {
                level.free(slot);
            }
        }
    }

    @OutOfLine
    private boolean find(Object carrier, int tag, @Nullable HandOff result) {
        int hash = System.identityHashCode(carrier);
        long key = keyOf(hash, tag);
        for (int index = 0; index < LEVEL_SLOTS.length; index++) {
            Level level = levels.get(index);
            for (int probe = 0; level != null && probe < PROBES; probe++) {
                int slot = level.slot(hash, probe);
                if (level.words.get(slot * WORDS + KEY) == key
                        && level.holds(slot, carrier)
                        && (result == null || remove(level, slot, key, carrier, result))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean remove(Level level, int slot, long key, Object carrier, HandOff result) {
        try {
            if (!level.seize(slot, key)) {
                return false;
            }
            int at = slot * WORDS;
            int kind = (int) level.words.getPlain(at + KIND);
            result.set(level.words.getPlain(at + ARROW), level.words.getPlain(at + TIME), kind);
            level.free(slot);
            return true;
        } finally {
            // Or the drain could find the carrier collected, and free the slot a second time.
            Reference.reachabilityFence(carrier);
        }
    }

    private @Nullable Level levelFor(int index) {
        long bytes = (long) LEVEL_SLOTS[index] * SLOT_BYTES;
        if (levels.get(index) == null
                && budget.tryReserve(bytes)
                && !levels.compareAndSet(index, null, new Level(LEVEL_SLOTS[index]))) {
            budget.release(bytes);
        }
        return levels.get(index);
    }

    private static long keyOf(int hash, int tag) {
        return (long) hash << Integer.SIZE | tag;
    }
}
