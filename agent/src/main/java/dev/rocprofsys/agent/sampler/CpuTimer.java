package dev.rocprofsys.agent.sampler;

/**
 * How each thread's CPU timer is set, and the CPU time that one sample then stands for.
 *
 * <p>Linux looks at a CPU timer only on its tick. A timer of about one tick therefore misses threads that end sooner,
 * and slights those that run in bursts. A very short timer fires at every tick on whatever runs, so that each sample is
 * worth one tick. The kernel does not tell its tick, but the gaps between samples are multiples of it.
 */
final class CpuTimer {
    /** Higher rates need perf events, which take a file descriptor for each thread and slow every context switch. */
    private static final long SHORTEST_TIMER_NANOS = 3_000_000;

    private static final long EVERY_TICK_NANOS = 50_000;
    private static final long USUAL_TICK_NANOS = 4_000_000;

    /** How far a gap may be from a multiple of the tick. */
    private static final long TOLERANCE_NANOS = 100_000;

    private static final long LONGEST_GAP_NANOS = 1_000_000_000;

    /** A tick must explain this many more gaps than chance would, and an eighth of all. */
    private static final int LEAST_EVIDENCE = 4;

    private final long interval;

    /** Those of 100, 250, 300 and 1,000 Hz. */
    private final long[] ticks = {10_000_000, USUAL_TICK_NANOS, 3_333_333, 1_000_000};

    private final long[] explained = new long[ticks.length];
    private long gaps;
    private boolean everyTick;
    private boolean settled;

    CpuTimer(long interval) {
        this.interval = interval;
    }

    /** Returns the profiler's options for a new run. */
    String start() {
        // The gaps of a longer timer say more about that timer than about the tick.
        settled |= needsRestart() && everyTick;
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

    /** Takes the time from one sample to another. */
    void noteGap(long nanos) {
        if (settled || nanos < 2 * TOLERANCE_NANOS || nanos > LONGEST_GAP_NANOS) {
            return;
        }
        gaps++;
        for (int i = 0; i < ticks.length; i++) {
            explained[i] += (nanos + TOLERANCE_NANOS) % ticks[i] < 2 * TOLERANCE_NANOS ? 1 : 0;
        }
    }

    long weight() {
        return everyTick ? tick() : Math.max(interval, tick());
    }

    private boolean suitsEveryTick() {
        return interval >= SHORTEST_TIMER_NANOS && interval <= USUAL_TICK_NANOS && tick() >= interval / 2;
    }

    /** Until the gaps tell, the interval stands in. A short tick explains a long one's gaps too, but more by chance. */
    private long tick() {
        long best = interval;
        double bestEvidence = Math.max(LEAST_EVIDENCE, gaps / 8.0);
        for (int i = 0; i < ticks.length; i++) {
            double evidence = explained[i] - gaps * 2.0 * TOLERANCE_NANOS / ticks[i];
            if (evidence > bestEvidence) {
                best = ticks[i];
                bestEvidence = evidence;
            }
        }
        return best;
    }
}
