package dev.rocprofsys.analysis.numbers;

/** A hash table with linear probing. It has no value 0, which stands for a key that is absent. */
public final class LongIntMap {
    private long[] keys = new long[16];
    private int[] values = new int[16];
    private int size;

    public int get(long key) {
        return values[slotOf(key)];
    }

    public void put(long key, int value) {
        int slot = slotOf(key);
        size += values[slot] == 0 ? 1 : 0;
        keys[slot] = key;
        values[slot] = value;
        if (size > keys.length / 4 * 3) {
            grow();
        }
    }

    public void remove(long key) {
        int mask = keys.length - 1;
        int hole = slotOf(key);
        size -= values[hole] == 0 ? 0 : 1;
        for (int slot = (hole + 1) & mask; values[slot] != 0; slot = (slot + 1) & mask) {
            if (((slot - homeOf(keys[slot])) & mask) >= ((slot - hole) & mask)) {
                keys[hole] = keys[slot];
                values[hole] = values[slot];
                hole = slot;
            }
        }
        values[hole] = 0;
    }

    private int slotOf(long key) {
        int slot = homeOf(key);
        while (values[slot] != 0 && keys[slot] != key) {
            slot = (slot + 1) & (keys.length - 1);
        }
        return slot;
    }

    private int homeOf(long key) {
        return (int) ((key * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(keys.length - 1));
    }

    private void grow() {
        long[] oldKeys = keys;
        int[] oldValues = values;
        keys = new long[2 * oldKeys.length];
        values = new int[keys.length];
        size = 0;
        for (int slot = 0; slot < oldKeys.length; slot++) {
            if (oldValues[slot] != 0) {
                put(oldKeys[slot], oldValues[slot]);
            }
        }
    }
}
