package dev.rocprofsys.agent.gc;

/**
 * A time for which a collector stopped the application.
 *
 * @param number counts the collector's pauses from 1
 * @param exact false if the times are good to about a millisecond
 * @param total the length of all the collector's pauses, up to and with this one, or {@link #UNKNOWN}
 */
record Pause(String collector, long number, String cause, long begin, long end, boolean exact, long total) {
    static final long UNKNOWN = -1;

    Pause because(String betterCause) {
        return new Pause(collector, number, betterCause, begin, end, exact, total);
    }
}
