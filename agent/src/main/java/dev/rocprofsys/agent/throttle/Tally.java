package dev.rocprofsys.agent.throttle;

import java.util.Arrays;

/**
 * One platform thread's counts of unrecorded events, for all throttles. Only that thread, or the virtual thread that it
 * carries, counts here. The drain reads without synchronization, and the final sum comes after the last write.
 */
public final class Tally {
    /** The collector moves the tallies of all threads next to each other, so each is padded by a cache line. */
    private static final int PADDING = 8;

    private static final long[] NONE = {};

    final Thread thread;

    /** For each throttle, the count, and then the count at which the thread is to record its next event. */
    private long[] slots = NONE;

    private long random = System.nanoTime() | 1;

    public Tally(Thread thread) {
        this.thread = thread;
    }

    static int slotOf(int throttleNumber) {
        return PADDING + 2 * throttleNumber;
    }

    /** Counts an event, unless it is its turn to be recorded. */
    boolean skips(int slot) {
        long[] counts = slots;
        if (slot + 1 < counts.length && counts[slot] < counts[slot + 1]) {
            counts[slot]++;
            return true;
        }
        return false;
    }

    boolean isUnused() {
        return slots.length == 0;
    }

    /** Leaves a gap of random length, so that the sample cannot fall in step with the program. */
    void skipAbout(int slot, int period) {
        if (slot + PADDING >= slots.length) {
            slots = Arrays.copyOf(slots, slot + 4 * PADDING);
        }
        random ^= random << 13;
        random ^= random >>> 7;
        random ^= random << 17;
        slots[slot + 1] = slots[slot] + (random >>> 1) % (2L * period - 1);
    }

    /** Any thread may call this. If the write is lost, the gap only runs to its end. */
    void endGap(int slot) {
        long[] counts = slots;
        if (slot + 1 < counts.length) {
            counts[slot + 1] = 0;
        }
    }

    void add(int slot, int events) {
        if (slot >= slots.length) {
            skipAbout(slot, 1);
        }
        slots[slot] += events;
    }

    long count(int slot) {
        long[] counts = slots;
        return slot < counts.length ? counts[slot] : 0;
    }
}
