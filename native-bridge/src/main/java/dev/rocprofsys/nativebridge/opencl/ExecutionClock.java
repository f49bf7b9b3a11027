package dev.rocprofsys.nativebridge.opencl;

import java.util.function.LongSupplier;

/**
 * Finds out whether a driver stamps a command's start and end on another clock than its enqueueing. AMD's takes the
 * former from {@code CLOCK_BOOTTIME}, which is ahead by all the time that the machine has been suspended.
 */
final class ExecutionClock {
    /** Less than any suspension, and more than two clocks drift apart during a command. */
    private static final long SLACK_NANOS = 100_000_000;

    private final LongSupplier timeSuspended;
    private long lead;

    ExecutionClock(LongSupplier timeSuspended) {
        this.timeSuspended = timeSuspended;
    }

    /**
     * Returns what to subtract from a command's start and end. A command cannot end later than we see that it has ended,
     * so one that seems to must have been stamped on the other clock.
     *
     * @param untilStart from the enqueueing to the start, by the driver's stamps
     * @param untilEnd the same, to the end
     * @param untilSeen from the enqueueing to now, on our clock
     */
    long lead(long untilStart, long untilEnd, long untilSeen) {
        if (untilEnd - lead > untilSeen + SLACK_NANOS) {
            lead = timeSuspended.getAsLong();
        }
        // A command that ran before the latest suspension has a smaller lead.
        return Math.max(0, Math.min(lead, untilStart));
    }
}
