package dev.rocprofsys.causal.results;

/** What a progress point measures. Each is a time, and a gain is the share by which that time falls. */
public enum Measure {
    /** The time between two visits. */
    THROUGHPUT,
    /** The mean length of a region. */
    LATENCY,
    /** The length of the whole run. */
    RUN_TIME
}
