package dev.rocprofsys.agent.task;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Decides whether the tasks of one kind are recorded or only counted. Its averages are updated without
 * synchronization: a lost update only delays a decision.
 */
public final class Throttle {
    private static final int RUNS_TO_JUDGE = 100_000;
    private static final int RUNS_TO_JUDGE_AGAIN = 10_000;
    private static final long SHORT_NANOS = 10_000;

    /** One run may be long because of a collection or the scheduler. Three in a row are a change of habit. */
    private static final long MAX_EVIDENCE_NANOS = 1_000_000;

    private static final long EVIDENCE_TO_RESUME_NANOS = 2_500_000;

    private final boolean enabled;
    private final AtomicLong counted = new AtomicLong();
    private boolean on;
    private boolean wasOn;
    private int runs;
    private long excessNanos;
    private long evidence;

    public Throttle(boolean enabled) {
        this.enabled = enabled;
    }

    public boolean isOn() {
        return on;
    }

    boolean wasEverOn() {
        return wasOn;
    }

    /** Whether recent runs were long, so that the next should be timed too. */
    boolean isSuspicious() {
        return evidence > 0;
    }

    void count(long unrecordedRuns) {
        counted.addAndGet(unrecordedRuns);
    }

    long counted() {
        return counted.get();
    }

    /** Takes the time of a run, without that of the tasks inside it. */
    public void timed(long duration) {
        if (on) {
            evidence = Math.max(0, evidence + Math.min(duration, MAX_EVIDENCE_NANOS) - SHORT_NANOS);
            if (evidence >= EVIDENCE_TO_RESUME_NANOS) {
                evidence = 0;
                on = false;
            }
        } else if (enabled) {
            excessNanos += duration - SHORT_NANOS;
            if (++runs >= (wasOn ? RUNS_TO_JUDGE_AGAIN : RUNS_TO_JUDGE)) {
                if (excessNanos < 0) {
                    wasOn = true;
                    on = true;
                }
                runs = 0;
                excessNanos = 0;
            }
        }
    }
}
