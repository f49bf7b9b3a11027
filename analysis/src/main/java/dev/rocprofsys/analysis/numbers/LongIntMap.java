package dev.rocprofsys.analysis.numbers;

/** A hash table with linear probing. It has no value 0, which stands for a key that is absent. */
public final class LongIntMap {
    private Longs keys = Longs.zeros(16);
    private Longs values = Longs.zeros(16);
    private int size;

    public int get(long key) {
        return (int) values.get(slotOf(key));
    }

    public void put(long key, int value) {
        int slot = slotOf(key);
        size += values.get(slot) == 0 ? 1 : 0;
        keys.set(slot, key);
        values.set(slot, value);
        if (size > keys.size() / 4 * 3) {
            grow();
        }
    }

    public void remove(long key) {
        int mask = keys.size() - 1;
        int hole = slotOf(key);
        size -= values.get(hole) == 0 ? 0 : 1;
        for (int slot = (hole + 1) & mask; values.get(slot) != 0; slot = (slot + 1) & mask) {
            if (((slot - homeOf(keys.get(slot))) & mask) >= ((slot - hole) & mask)) {
                keys.set(hole, keys.get(slot));
                values.set(hole, values.get(slot));
                hole = slot;
            }
        }
        values.set(hole, 0);
    }

    private int slotOf(long key) {
        int slot = homeOf(key);
        while (values.get(slot) != 0 && keys.get(slot) != key) {
            slot = (slot + 1) & (keys.size() - 1);
        }
        return slot;
    }

    private int homeOf(long key) {
        return (int) ((key * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(keys.size() - 1));
    }

    private void grow() {
        Longs oldKeys = keys;
        Longs oldValues = values;
        keys = Longs.zeros(2 * oldKeys.size());
        values = Longs.zeros(keys.size());
        size = 0;
        for (int slot = 0; slot < oldKeys.size(); slot++) {
            if (oldValues.get(slot) != 0) {
                put(oldKeys.get(slot), (int) oldValues.get(slot));
            }
        }
    }
}
