package dev.rocprofsys.agent.jfr;

import java.util.function.LongSupplier;

/**
 * Turns Flight Recorder's ticks into {@link System#nanoTime}. Its own conversion leads to the wall clock, which may
 * step, by a nominal rate, which drifts. This one measures the rate, and counts from a recent reading of both clocks.
 */
final class TickClock {
    private static final int TRIES = 5;

    private record Reading(long ticks, long nanos) {}

    private final LongSupplier ticks;
    private final LongSupplier nanos;
    private final Reading first;
    private Reading latest;
    private double nanosPerTick;

    /** {@link #calibrate} must follow, some time later. */
    TickClock(LongSupplier ticks, LongSupplier nanos) {
        this.ticks = ticks;
        this.nanos = nanos;
        this.first = read();
        this.latest = first;
    }

    void calibrate() {
        latest = read();
        nanosPerTick = (double) (latest.nanos - first.nanos) / (latest.ticks - first.ticks);
    }

    long toNanoTime(long tick) {
        return latest.nanos + (long) ((tick - latest.ticks) * nanosPerTick);
    }

    /** The quickest of a few, since the thread may lose its core between the two clocks. */
    private Reading read() {
        Reading best = new Reading(0, 0);
        long quickest = Long.MAX_VALUE;
        for (int i = 0; i < TRIES; i++) {
            long before = nanos.getAsLong();
            long tick = ticks.getAsLong();
            long took = nanos.getAsLong() - before;
            if (took < quickest) {
                quickest = took;
                best = new Reading(tick, before + took / 2);
            }
        }
        return best;
    }
}
