package dev.rocprofsys.agent.table;

import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Values by the identity of a class or an executor, which is not kept alive. A value must not refer to its key. */
public final class WeakIdentityMap<V> {
    private static final int BUCKETS = 1024;

    /** A bucket is a chain that never changes. To add or to drop a link, a thread swaps in another chain. */
    private static final class Link<V> extends WeakReference<Object> {
        final V value;
        final @Nullable Link<V> next;

        Link(Object key, V value, @Nullable Link<V> next) {
            super(key);
            this.value = value;
            this.next = next;
        }
    }

    private final AtomicReferenceArray<@Nullable Link<V>> buckets = new AtomicReferenceArray<>(BUCKETS);

    public @Nullable V get(Object key) {
        return find(buckets.getPlain(indexOf(key)), key);
    }

    /** Returns the value that the key has afterwards. It also drops the bucket's collected keys. */
    public V putIfAbsent(Object key, V value) {
        int index = indexOf(key);
        while (true) {
            Link<V> chain = buckets.get(index);
            V present = find(chain, key);
            if (present != null) {
                return present;
            }
            if (buckets.compareAndSet(index, chain, new Link<>(key, value, without(key, chain)))) {
                return value;
            }
        }
    }

    /** Of several threads that remove one key, only one gets its value. */
    public @Nullable V remove(Object key) {
        int index = indexOf(key);
        while (true) {
            Link<V> chain = buckets.get(index);
            V present = find(chain, key);
            if (present == null || buckets.compareAndSet(index, chain, without(key, chain))) {
                return present;
            }
        }
    }

    private static <V> @Nullable V find(@Nullable Link<V> chain, Object key) {
        for (Link<V> link = chain; link != null; link = link.next) {
            // Not refersTo, which is a native call until the optimizing compiler gets to it.
            if (link.get() == key) {
                return link.value;
            }
        }
        return null;
    }

    /** Leaves out the collected keys too. */
    private static <V> @Nullable Link<V> without(Object unwanted, @Nullable Link<V> chain) {
        Link<V> alive = null;
        for (Link<V> link = chain; link != null; link = link.next) {
            Object key = link.get();
            alive = key == null || key == unwanted ? alive : new Link<>(key, link.value, alive);
        }
        return alive;
    }

    private static int indexOf(Object key) {
        return System.identityHashCode(key) & (BUCKETS - 1);
    }
}
