package dev.rocprofsys.causal.delay;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;

/**
 * The delay that one experiment has called for so far: the most that any thread has paid or earned.
 *
 * <p>It grows while the selected code runs, and not only when that returns, or a thread would reach a barrier owing
 * nothing. All threads in that code earn at one rate, so each is described by a constant offset, which it shows in a slot.
 */
public final class Delays {
    static final int NO_SLOT = -1;

    /** A cache line for each slot. */
    private static final int STRIDE = 8;

    private static final long VACANT = Long.MIN_VALUE;

    private final double share;
    private final long earlier;
    private final long origin = System.nanoTime();
    private final AtomicLong published = new AtomicLong();
    private final AtomicLong takenSlots = new AtomicLong();
    private final AtomicLongArray offsets = new AtomicLongArray(Long.SIZE * STRIDE);
    private final LongAdder selectedNanos = new LongAdder();
    private final LongAdder completedCalls = new LongAdder();

    Delays(int speedup, long earlier) {
        this.share = speedup / 100.0;
        this.earlier = earlier;
        for (int slot = 0; slot < Long.SIZE; slot++) {
            offsets.set(slot * STRIDE, VACANT);
        }
    }

    public long total() {
        long running = 0;
        long slots = takenSlots.get();
        if (slots != 0) {
            // The clock is read first, so that no offset is applied to a time after its thread has left.
            long earned = earnedUntil(System.nanoTime());
            for (; slots != 0; slots &= slots - 1) {
                running = Math.max(running, offsets.get(Long.numberOfTrailingZeros(slots) * STRIDE) + earned);
            }
        }
        return Math.max(running, published.get());
    }

    /** The total of all earlier experiments. */
    public long earlier() {
        return earlier;
    }

    /** Summed over threads, without their waits and pauses. */
    public long selectedNanos() {
        return selectedNanos.sum();
    }

    public long completedCalls() {
        return completedCalls.sum();
    }

    /** What a thread would have earned, had it been in the selected code all along. */
    long earnedUntil(long time) {
        return (long) (Math.max(0, time - origin) * share);
    }

    /** Returns a slot. With none left, the threads that have one keep the total growing at the same rate. */
    int startEarning(long offset) {
        while (true) {
            long slots = takenSlots.get();
            if (slots == -1) {
                return NO_SLOT;
            }
            int slot = Long.numberOfTrailingZeros(~slots);
            if (takenSlots.compareAndSet(slots, slots | 1L << slot)) {
                offsets.setRelease(slot * STRIDE, offset);
                return slot;
            }
        }
    }

    void stopEarning(int slot, long balance, long nanos) {
        long known = published.get();
        while (balance > known && !published.compareAndSet(known, balance)) {
            known = published.get();
        }
        if (slot != NO_SLOT) {
            offsets.setRelease(slot * STRIDE, VACANT);
            takenSlots.getAndAdd(-(1L << slot));
        }
        selectedNanos.add(nanos);
    }

    void countCall() {
        completedCalls.increment();
    }
}
