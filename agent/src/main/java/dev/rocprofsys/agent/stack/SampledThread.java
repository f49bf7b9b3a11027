package dev.rocprofsys.agent.stack;

/** A thread as a profiler reports it. One that runs no Java, such as a collector's, has the {@code javaId} 0. */
public record SampledThread(long tid, long javaId, String name) {}
