package dev.rocprofsys.agent.method;

/**
 * Tells when a traced method's calls are so short that it is not worth watching any more. Even counting them would slow
 * a getter by half. Threads share the fields without synchronization: a lost update only delays the verdict.
 */
final class TinyCalls {
    private static final int MOST_CALLS_TO_JUDGE = 100_000;
    private static final int FEWEST_CALLS_TO_JUDGE = 500;
    private static final long SHORT_NANOS = 10_000;

    private int calls;
    private long excessNanos;

    /** The methods share one budget: for every two that have been found tiny, the rest get half as many calls. */
    static int callsToJudge(int tinyMethods) {
        return Math.max(FEWEST_CALLS_TO_JUDGE, MOST_CALLS_TO_JUDGE >> Math.min(tinyMethods / 2, Integer.SIZE - 1));
    }

    /** Takes the time of a call, and tells whether that completes a run of calls that are short on average. */
    boolean areTinyAfter(long nanos, int callsToJudge) {
        excessNanos += nanos - SHORT_NANOS;
        if (++calls < callsToJudge) {
            return false;
        }
        boolean tiny = excessNanos < 0;
        calls = 0;
        excessNanos = 0;
        return tiny;
    }
}
