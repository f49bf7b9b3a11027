package dev.rocprofsys.perfetto.clock;

/**
 * The earliest and latest time of a trace, on its own clock.
 *
 * @param bootTime the wall time at which that clock read 0
 */
public record TimeSpan(long bootTime, long first, long last) {
    long length() {
        return Math.max(last - first, 1);
    }

    TimeSpan including(TimeSpan other) {
        return new TimeSpan(bootTime, Math.min(first, other.first), Math.max(last, other.last));
    }
}
