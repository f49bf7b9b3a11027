package dev.rocprofsys.agent.task;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.Source;
import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.buffer.MemoryBudget;
import java.lang.ref.WeakReference;
import java.util.Iterator;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Tasks that one thread has handed off and none has run yet. A task gains no field and no wrapper, so its run finds the
 * hand-off here, by identity, without a lock. A task that is never run is not kept alive.
 */
public final class HandOffs implements Source {
    private static final int BUCKETS = 1 << 12;
    private static final int ENTRY_BYTES = 96;
    private static final long SWEEP_NANOS = 200_000_000;

    /** One task's way from a thread to another. */
    public static final class HandOff extends WeakReference<Object> {
        public final long arrow;
        public final TaskKind kind;

        public HandOff(Object task, long arrow, TaskKind kind) {
            super(task);
            this.arrow = arrow;
            this.kind = kind;
        }
    }

    private final AtomicReferenceArray<@Nullable Queue<HandOff>> buckets = new AtomicReferenceArray<>(BUCKETS);
    private final MemoryBudget budget;
    private final Losses losses;
    private long lastSweep = System.nanoTime();

    public HandOffs(Buffers buffers) {
        this.budget = buffers.budget().share(4);
        this.losses = buffers.losses();
    }

    public void put(Object task, HandOff handOff) {
        if (!budget.tryReserve(ENTRY_BYTES)) {
            losses.drop(Losses.Cause.ARROW, 1);
            return;
        }
        int index = indexOf(task);
        if (buckets.get(index) == null) {
            buckets.compareAndSet(index, null, new ConcurrentLinkedQueue<>());
        }
        Objects.requireNonNull(buckets.get(index)).add(handOff);
    }

    /** Removes the task's oldest hand-off. */
    public @Nullable HandOff take(Object task) {
        Queue<HandOff> bucket = buckets.get(indexOf(task));
        if (bucket != null) {
            for (HandOff handOff : bucket) {
                if (handOff.refersTo(task) && remove(bucket, handOff)) {
                    return handOff;
                }
            }
        }
        return null;
    }

    @Override
    public void poll() {
        if (System.nanoTime() - lastSweep < SWEEP_NANOS) {
            return;
        }
        for (int index = 0; index < BUCKETS; index++) {
            Queue<HandOff> bucket = buckets.get(index);
            if (bucket != null) {
                forgetCollected(bucket);
            }
        }
        lastSweep = System.nanoTime();
    }

    private void forgetCollected(Queue<HandOff> bucket) {
        for (Iterator<HandOff> handOffs = bucket.iterator(); handOffs.hasNext(); ) {
            if (handOffs.next().refersTo(null)) {
                handOffs.remove();
                budget.release(ENTRY_BYTES);
            }
        }
    }

    private boolean remove(Queue<HandOff> bucket, HandOff handOff) {
        boolean won = bucket.remove(handOff);
        if (won) {
            budget.release(ENTRY_BYTES);
        }
        return won;
    }

    private static int indexOf(Object task) {
        return System.identityHashCode(task) & (BUCKETS - 1);
    }
}
