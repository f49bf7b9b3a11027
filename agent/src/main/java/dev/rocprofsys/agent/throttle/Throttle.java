package dev.rocprofsys.agent.throttle;

import dev.rocprofsys.core.OutOfLine;

/**
 * Decides which events of one kind are recorded. Each takes tokens from a bucket. Once that is empty, one event in
 * {@link #period} is recorded, and the period doubles until the rate is within the budget.
 *
 * <p>Threads share the fields without synchronization: a lost update only shifts a decision. The counts are exact, as
 * each thread keeps its own.
 */
public final class Throttle {
    /** An event that takes this long is worth recording whatever its kind does. */
    public static final long LONG_NANOS = 10_000_000;

    static final int BURST_TOKENS = 40_000;

    /** After an event of this length the next is recorded too, since the kind may have changed its habits. */
    private static final long NOTABLE_NANOS = 1_000_000;

    private static final int TOKENS_BETWEEN_DOUBLINGS = 128;
    private static final int MAX_PERIOD = 1 << 20;

    final String name;
    final int slot;
    private final Throttles throttles;
    private final int cost;

    private int period = 1;
    private long tokens = BURST_TOKENS;
    private long tokensForLongOnes;
    private long recorded;
    private long sampleCount;
    private long sampleNanos;

    /** Whether long events have gone unrecorded in this interval, and in the one before. Otherwise all counted ones are short. */
    private boolean missesLongOnes;

    private boolean missedLongOnes;

    // The drain's own.
    long countedByDeadThreads;
    private long recordedAtRefill;
    private long countedAtRefill;
    private double meanNanos;
    private double countedNanos;

    Throttle(Throttles throttles, String name, int slot, int cost) {
        this.throttles = throttles;
        this.name = name;
        this.slot = slot;
        this.cost = cost;
    }

    public boolean isOn() {
        return period > 1;
    }

    /** Tells whether to record an event. If not, the event has been counted. */
    public boolean admits() {
        Tally tally = throttles.tallyOfCaller();
        return tally != null && !tally.skips(slot) && take(tally);
    }

    /** The quick half of {@link #admits}: counts an event, unless it is its turn to be considered. */
    public boolean skips() {
        Tally tally = throttles.tallyOfCaller();
        return tally != null && tally.skips(slot);
    }

    /** Takes the tokens of that many events, without a decision. */
    public void charge(int events) {
        tokens -= (long) events * cost;
    }

    /** Counts an event that cannot be recorded. */
    public void count() {
        if (!missesLongOnes) {
            missesLongOnes = true;
        }
        add(1);
    }

    /** Tells whether to record after all a counted event that has taken long. */
    @OutOfLine
    public boolean admitsLongOne() {
        if (tokensForLongOnes <= 0 && period > 1) {
            missesLongOnes = true;
            return false;
        }
        tokensForLongOnes -= cost;
        add(-1);
        return true;
    }

    /** The calling thread's count so far. */
    public long countedHere() {
        Tally tally = period > 1 ? throttles.tallyOfCaller() : null;
        return tally == null ? 0 : tally.count(slot);
    }

    /** Takes the time of a recorded event, from which that of the counted ones is estimated. */
    @OutOfLine
    public void timed(long nanos) {
        if (nanos < LONG_NANOS || missesLongOnes || missedLongOnes) {
            sampleNanos += nanos;
            sampleCount++;
        }
        if (nanos >= NOTABLE_NANOS) {
            recordNext();
        }
    }

    /** Makes the calling thread record its next event, if the budget allows. */
    @OutOfLine
    public void recordNext() {
        Tally tally = period > 1 && tokensForLongOnes > 0 ? throttles.tallyOfCaller() : null;
        if (tally != null) {
            tokensForLongOnes -= cost;
            tokens += cost;
            tally.endGap(slot);
        }
    }

    @OutOfLine
    private boolean take(Tally tally) {
        if (!throttles.enabled) {
            return true;
        }
        recorded++;
        tokens -= cost;
        if (tokens < 0) {
            tokens = TOKENS_BETWEEN_DOUBLINGS;
            if (period == 1) {
                tokensForLongOnes = BURST_TOKENS / 40;
            }
            period = Math.min(2 * period, MAX_PERIOD);
        }
        if (period > 1) {
            throttles.enrol(tally);
            tally.skipAbout(slot, period);
        }
        return true;
    }

    private void add(int events) {
        Tally tally = throttles.tallyOfCaller();
        if (tally != null) {
            throttles.enrol(tally);
            tally.add(slot, events);
        }
    }

    /** Adds the tokens for the time since the last call, and fits the period to them. Tells whether that has halved. */
    boolean refill(long newTokens, long counted) {
        long newlyCounted = counted - countedAtRefill;
        long demand = (recorded - recordedAtRefill + newlyCounted) * cost;
        recordedAtRefill = recorded;
        countedAtRefill = counted;
        estimateTime(newlyCounted);
        missedLongOnes = missesLongOnes;
        missesLongOnes = false;
        tokens = Math.min(BURST_TOKENS, tokens + newTokens);
        tokensForLongOnes = Math.max(newTokens, Math.min(tokensForLongOnes + newTokens, BURST_TOKENS / 40));
        int before = period;
        if (before > 1) {
            period = (int) Math.min(MAX_PERIOD, 1 + demand / Math.max(1, newTokens));
        }
        return 2 * period <= before;
    }

    double countedNanos() {
        return countedNanos;
    }

    private void estimateTime(long newlyCounted) {
        long count = sampleCount;
        if (count > 0) {
            meanNanos = (double) sampleNanos / count;
            sampleCount = 0;
            sampleNanos = 0;
        }
        countedNanos += newlyCounted * meanNanos;
    }
}
