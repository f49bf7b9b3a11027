package dev.rocprofsys.agent.method;

/**
 * Tells when a traced method's calls are so short that it is not worth watching any more. Even counting them would slow
 * a getter by half. Threads share the fields without synchronization: a lost update only delays the verdict.
 */
final class TinyCalls {
    private static final int CALLS_TO_JUDGE = 100_000;
    private static final long SHORT_NANOS = 10_000;

    private int calls;
    private long excessNanos;

    /** Takes the time of a call, and tells whether that completes a run of calls that are short on average. */
    boolean areTinyAfter(long nanos) {
        excessNanos += nanos - SHORT_NANOS;
        if (++calls < CALLS_TO_JUDGE) {
            return false;
        }
        boolean tiny = excessNanos < 0;
        calls = 0;
        excessNanos = 0;
        return tiny;
    }
}
