package dev.rocprofsys.agent.mpi;

import dev.rocprofsys.core.buffer.MemoryBudget;

/**
 * Counts the messages of each peer and tag. Some programs use a new tag in every step, so the table grows only as far as
 * the budget allows. A channel that finds no room never does later, when its count would start wrong.
 */
final class Channels {
    private static final int FIRST_SLOTS = 16;
    private static final int SLOT_BYTES = 2 * Long.BYTES;

    private final MemoryBudget budget;

    /** Each slot is a key and a count, which is 0 in an empty one. */
    private long[] table = new long[0];

    private int used;
    private boolean isFull;

    Channels(MemoryBudget budget) {
        this.budget = budget;
    }

    /** Adds to a channel's count, and returns it. Returns 0 if the channel is not counted. */
    long add(int peer, int tag, int messages) {
        long key = (long) peer << Integer.SIZE | Integer.toUnsignedLong(tag);
        int slot = table.length == 0 ? -1 : find(key);
        if (slot < 0 || table[slot + 1] == 0) {
            if (messages < 0 || !makeRoom()) {
                return 0;
            }
            used++;
            slot = find(key);
            table[slot] = key;
        }
        // Stored from 2 on, so that taking the first message back does not empty the slot.
        table[slot + 1] = Math.max(table[slot + 1], 1) + messages;
        return table[slot + 1] - 1;
    }

    void release() {
        budget.release((long) slots() * SLOT_BYTES);
        table = new long[0];
        isFull = true;
    }

    private int slots() {
        return table.length / 2;
    }

    private int find(long key) {
        int mask = table.length - 2;
        int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> Integer.SIZE) & mask;
        while (table[slot + 1] != 0 && table[slot] != key) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }

    private boolean makeRoom() {
        if (used < slots() / 4 * 3) {
            return true;
        }
        int wanted = Math.max(FIRST_SLOTS, 2 * slots());
        isFull = isFull || !budget.tryReserve((long) (wanted - slots()) * SLOT_BYTES);
        if (isFull) {
            return false;
        }
        long[] old = table;
        table = new long[2 * wanted];
        for (int i = 0; i < old.length; i += 2) {
            if (old[i + 1] != 0) {
                System.arraycopy(old, i, table, find(old[i]), 2);
            }
        }
        return true;
    }
}
