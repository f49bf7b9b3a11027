package dev.rocprofsys.agent.task;

import dev.rocprofsys.core.buffer.MemoryBudget;
import java.lang.ref.WeakReference;
import java.util.Iterator;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Entries by the identity of one of the application's objects, which gains no field and no wrapper, and is not kept
 * alive. An object may have many entries, which keep their order. No operation takes a lock: some run inside the
 * scheduler of virtual threads.
 */
final class WeakTable<E extends WeakTable.Entry> {
    private static final int ENTRY_BYTES = 104;

    /** The referent is the key. */
    abstract static class Entry extends WeakReference<Object> {
        private final int hash;

        Entry(Object key) {
            super(key);
            hash = System.identityHashCode(key);
        }

        private boolean is(Object key, int keyHash, int tag) {
            // Not refersTo, which is a native call until the optimizing compiler gets to it.
            return hash == keyHash && get() == key && matches(tag);
        }

        /** Tells apart the entries of one key. */
        boolean matches(int tag) {
            return true;
        }
    }

    // A bucket's oldest entry is in its slot if that was free, and the others queue. The slot alone is one cache miss.
    private final AtomicReferenceArray<@Nullable E> slots;
    private final AtomicReferenceArray<@Nullable Queue<E>> buckets;
    private final AtomicIntegerArray queued;
    private final MemoryBudget budget;

    WeakTable(int bucketBits, MemoryBudget budget) {
        this.buckets = new AtomicReferenceArray<>(1 << bucketBits);
        this.slots = new AtomicReferenceArray<>(1 << bucketBits);
        this.queued = new AtomicIntegerArray(1 << bucketBits);
        this.budget = budget;
    }

    /** Returns false if the budget is spent. */
    boolean add(E entry) {
        if (!budget.tryReserve(ENTRY_BYTES)) {
            return false;
        }
        int index = indexOf(((Entry) entry).hash);
        if (queued.get(index) == 0 && slots.compareAndSet(index, null, entry)) {
            return true;
        }
        queued.incrementAndGet(index);
        if (buckets.get(index) == null) {
            buckets.compareAndSet(index, null, new ConcurrentLinkedQueue<>());
        }
        return Objects.requireNonNull(buckets.get(index)).add(entry);
    }

    /** The oldest entry of the key. */
    @Nullable
    E find(Object key, int tag) {
        int hash = System.identityHashCode(key);
        E first = slots.get(indexOf(hash));
        return first != null && ((Entry) first).is(key, hash, tag) ? first : findQueued(key, hash, tag);
    }

    private @Nullable E findQueued(Object key, int hash, int tag) {
        Queue<E> bucket = queueAt(indexOf(hash));
        if (bucket != null) {
            for (E entry : bucket) {
                if (((Entry) entry).is(key, hash, tag)) {
                    return entry;
                }
            }
        }
        // Others may have emptied the queue meanwhile, and put a newer entry into the slot.
        E first = slots.get(indexOf(hash));
        return first != null && ((Entry) first).is(key, hash, tag) ? first : null;
    }

    /** An object's first identity hash is a call into the JVM, which asking this first can spare. */
    boolean isEmpty() {
        return budget.isUnused();
    }

    /** Removes the oldest entry of the key. Of several threads, each gets a different one. */
    @Nullable
    E take(Object key, int tag) {
        E entry;
        do {
            entry = find(key, tag);
        } while (entry != null && !remove(entry));
        return entry;
    }

    boolean remove(E entry) {
        int index = indexOf(((Entry) entry).hash);
        boolean won = slots.compareAndSet(index, entry, null) || removeQueued(index, entry);
        if (won) {
            budget.release(ENTRY_BYTES);
        }
        return won;
    }

    /** Drops the entries whose key has been collected. */
    void sweep() {
        for (int index = 0; index < buckets.length(); index++) {
            E first = slots.get(index);
            if (first != null && first.refersTo(null)) {
                remove(first);
            }
            Queue<E> bucket = queueAt(index);
            if (bucket != null) {
                for (Iterator<E> entries = bucket.iterator(); entries.hasNext(); ) {
                    if (entries.next().refersTo(null)) {
                        entries.remove();
                        queued.decrementAndGet(index);
                        budget.release(ENTRY_BYTES);
                    }
                }
            }
        }
    }

    private boolean removeQueued(int index, E entry) {
        Queue<E> bucket = queueAt(index);
        boolean won = bucket != null && bucket.remove(entry);
        if (won) {
            queued.decrementAndGet(index);
        }
        return won;
    }

    /** Null if it is empty. Asking the queue itself would be three more cache misses. */
    private @Nullable Queue<E> queueAt(int index) {
        return queued.get(index) == 0 ? null : buckets.get(index);
    }

    private int indexOf(int hash) {
        return hash & (buckets.length() - 1);
    }
}
