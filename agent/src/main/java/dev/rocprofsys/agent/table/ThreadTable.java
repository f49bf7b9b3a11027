package dev.rocprofsys.agent.table;

import dev.rocprofsys.agent.internals.JdkThreads;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds what is kept for a thread. A {@link ThreadLocal} would not do: the common pool erases those of its workers, and
 * neither a thread's starter nor its waker could reach one.
 *
 * <p>It is a hash table by thread id. Any thread adds at the head of a bucket, and only one thread removes.
 */
public final class ThreadTable<E extends ThreadTable.Entry<E>> {
    public static final int BUCKET_BITS = 13;
    private static final int BUCKET_MASK = (1 << BUCKET_BITS) - 1;

    /** What is kept for one thread. */
    public abstract static class Entry<E extends Entry<E>> {
        public final Thread thread;

        volatile @Nullable E next;

        /** Equals {@link #thread} once that has settled in, so that its lookup needs just one comparison. */
        @Nullable
        Thread settled;

        protected Entry(Thread thread) {
            this.thread = thread;
        }

        public final @Nullable E nextInBucket() {
            return next;
        }

        public final boolean isSettled() {
            return settled != null;
        }
    }

    private static final VarHandle HEAD = MethodHandles.arrayElementVarHandle(Object[].class);

    /**
     * Lookups read it plainly, since an atomic read is slow until the optimizing compiler has run. One that races with an
     * addition may miss it, as it could anyway, and otherwise sees the entry's final and volatile fields.
     */
    private final @Nullable E[] buckets;

    @SuppressWarnings("unchecked")
    public ThreadTable() {
        buckets = (E[]) new Entry<?>[BUCKET_MASK + 1];
    }

    public static int bucketOf(Thread thread) {
        return (int) JdkThreads.idOf(thread) & BUCKET_MASK;
    }

    /** The quickest lookup. It may miss an entry, and always misses one that has not been {@link #settle}d. */
    public @Nullable E findSettled(Thread thread) {
        E entry = buckets[bucketOf(thread)];
        return entry != null && entry.settled == thread ? entry : null;
    }

    /** The newest entry of the thread. */
    public @Nullable E find(Thread thread) {
        E entry = buckets[bucketOf(thread)];
        while (entry != null && entry.thread != thread) {
            entry = entry.next;
        }
        return entry;
    }

    /** The first entry of the bucket for a thread's id, or for any number with the same low bits. */
    public @Nullable E bucket(long id) {
        return buckets[(int) id & BUCKET_MASK];
    }

    public void add(E entry) {
        int bucket = bucketOf(entry.thread);
        do {
            entry.next = buckets[bucket];
        } while (!replaceHead(bucket, entry.next, entry));
    }

    /** Tells whether it has added the entry, which it does not if the thread has one, or is given one meanwhile. */
    public boolean addIfAbsent(E entry) {
        int bucket = bucketOf(entry.thread);
        entry.next = buckets[bucket];
        return find(entry.thread) == null && replaceHead(bucket, entry.next, entry);
    }

    /** For the entry's own thread, once that has prepared the entry. */
    public void settle(E entry) {
        entry.settled = entry.thread;
    }

    public List<E> all() {
        List<E> all = new ArrayList<>();
        for (E head : buckets) {
            for (E entry = head; entry != null; entry = entry.next) {
                all.add(entry);
            }
        }
        return all;
    }

    /** Only one thread may call this. */
    public void remove(E entry) {
        int bucket = bucketOf(entry.thread);
        if (!replaceHead(bucket, entry, entry.next)) {
            E previous = Objects.requireNonNull(buckets[bucket]);
            while (previous.next != entry) {
                previous = Objects.requireNonNull(previous.next);
            }
            previous.next = entry.next;
        }
    }

    private boolean replaceHead(int bucket, @Nullable E expected, @Nullable E head) {
        return HEAD.compareAndSet((Object[]) buckets, bucket, (Object) expected, (Object) head);
    }
}
