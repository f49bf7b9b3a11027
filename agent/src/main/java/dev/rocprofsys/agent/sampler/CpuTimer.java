package dev.rocprofsys.agent.sampler;

/**
 * How each thread's CPU timer is set, and the CPU time that one sample then stands for.
 *
 * <p>Linux looks at a CPU timer only on its tick. A timer of about one tick therefore misses threads that end sooner,
 * and slights those that run in bursts. A very short timer fires at every tick on whatever runs, so that each sample is
 * worth one tick. The kernel does not tell its tick, so the gaps between a thread's samples have to.
 */
final class CpuTimer {
    /** Higher rates need perf events, which take a file descriptor for each thread and slow every context switch. */
    private static final long SHORTEST_TIMER_NANOS = 3_000_000;

    private static final long EVERY_TICK_NANOS = 50_000;
    private static final long USUAL_TICK_NANOS = 4_000_000;

    /** How far a gap may be from a tick's length, as a divisor of that length. */
    private static final int TOLERANCE = 25;

    private final long interval;

    /** The interval that was asked for, and the ticks of 100, 250, 300 and 1,000 Hz. */
    private final long[] periods;

    private final long[] votes;
    private boolean everyTick;

    CpuTimer(long interval) {
        this.interval = interval;
        this.periods = new long[] {interval, 10_000_000, USUAL_TICK_NANOS, 3_333_333, 1_000_000};
        this.votes = new long[periods.length];
    }

    /** Returns the profiler's options for a new run. */
    String start() {
        everyTick = suitsEveryTick();
        if (interval < SHORTEST_TIMER_NANOS) {
            // A perf event that fired within the kernel would cut short the system call in progress.
            return "event=cpu,alluser,interval=" + interval;
        }
        return "event=ctimer,interval=" + (everyTick ? EVERY_TICK_NANOS : interval);
    }

    /** True once the tick has proved much shorter than the interval that was asked for. */
    boolean needsRestart() {
        return everyTick != suitsEveryTick();
    }

    /** Takes the time from a thread's sample to its next. */
    void noteGap(long nanos) {
        for (int i = 0; i < periods.length; i++) {
            if (Math.abs(nanos - periods[i]) <= periods[i] / TOLERANCE) {
                votes[i]++;
            }
        }
    }

    long weight() {
        return everyTick ? commonestGap() : Math.max(interval, commonestGap());
    }

    private boolean suitsEveryTick() {
        return interval >= SHORTEST_TIMER_NANOS && interval <= USUAL_TICK_NANOS && commonestGap() >= interval / 2;
    }

    private long commonestGap() {
        int best = 0;
        for (int i = 1; i < periods.length; i++) {
            best = votes[i] > votes[best] ? i : best;
        }
        return periods[best];
    }
}
