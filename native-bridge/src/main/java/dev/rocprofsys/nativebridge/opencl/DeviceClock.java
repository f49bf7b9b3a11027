package dev.rocprofsys.nativebridge.opencl;

/**
 * Moves a device's times to our clock. A driver stamps a command as queued during the call that enqueues it, so each
 * command shows how large the offset between the clocks is at least. The largest such bound is within microseconds of
 * the truth, and errs early: work is drawn neither before its call nor after the program saw it end.
 */
final class DeviceClock {
    /** A bound loses a nanosecond in this many, which is as fast as NTP may slew our clock. */
    private static final long DRIFT_DIVISOR = 2_000;

    private boolean known;
    private long bound;
    private long boundAt;

    /** Returns what to add to the device's times of a command. */
    long offset(long calledAt, long queuedOnDevice) {
        long own = calledAt - queuedOnDevice;
        long earlier = bound - Math.abs(calledAt - boundAt) / DRIFT_DIVISOR;
        if (known && earlier > own) {
            return earlier;
        }
        known = true;
        bound = own;
        boundAt = calledAt;
        return own;
    }
}
