package dev.rocprofsys.analysis.timeline;

/**
 * Waits of one thread that are no slices, somewhere in a span of time.
 *
 * @param wakerTid the thread that ended the latest of them or held the lock, or 0
 */
public record SummedWaits(long from, long to, long nanos, long count, WaitSite site, int wakerTid) {}
