package dev.rocprofsys.perfetto.read;

import org.jspecify.annotations.Nullable;

/** One of a sequence's tables of interned data. Each event looks up two or three ids, so they are not boxed. */
final class InternedValues<T> {
    private final T unknown;
    private long[] ids = new long[2];
    private @Nullable Object[] values = new Object[2];
    private int size;

    InternedValues(T unknown) {
        this.unknown = unknown;
    }

    @SuppressWarnings("unchecked")
    T get(long id) {
        Object value = values[slotOf(id)];
        return value == null ? unknown : (T) value;
    }

    /** As in Perfetto, the first definition of an id holds. */
    void define(long id, T value) {
        if (values[slotOf(id)] == null) {
            if (++size * 2 > ids.length) {
                grow();
            }
            store(id, value);
        }
    }

    private void grow() {
        long[] oldIds = ids;
        @Nullable Object[] oldValues = values;
        ids = new long[2 * oldIds.length];
        values = new Object[ids.length];
        for (int i = 0; i < oldIds.length; i++) {
            if (oldValues[i] != null) {
                store(oldIds[i], oldValues[i]);
            }
        }
    }

    private void store(long id, @Nullable Object value) {
        int slot = slotOf(id);
        ids[slot] = id;
        values[slot] = value;
    }

    private int slotOf(long id) {
        int mask = ids.length - 1;
        int slot = (int) ((id * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(mask));
        while (values[slot] != null && ids[slot] != id) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
