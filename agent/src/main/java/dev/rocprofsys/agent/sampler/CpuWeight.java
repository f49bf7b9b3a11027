package dev.rocprofsys.agent.sampler;

import dev.rocprofsys.core.output.ProcFiles;
import java.util.List;

/**
 * The CPU time that one sample stands for. A timer cannot fire more often than the kernel ticks, at a rate that the
 * kernel does not tell, so it is measured: the process's CPU time over the samples of all its threads.
 */
final class CpuWeight {
    /** The unit of the times in {@code /proc}, which is also the longest tick that Linux has. */
    private static final long TICK_NANOS = 10_000_000;

    private static final int ENOUGH_SAMPLES = 50;
    private static final int USER_TIME = 11;
    private static final int KERNEL_TIME = 12;

    private long cpuTimeAtStart;
    private long samples;

    void restart() {
        cpuTimeAtStart = cpuTime();
        samples = 0;
    }

    long after(long newSamples, long interval) {
        samples += newSamples;
        if (samples < ENOUGH_SAMPLES) {
            return interval;
        }
        return Math.max(interval, Math.min(TICK_NANOS, (cpuTime() - cpuTimeAtStart) / samples));
    }

    private static long cpuTime() {
        List<String> stat = ProcFiles.statFields("/proc/self/stat");
        return stat.isEmpty()
                ? 0
                : (Long.parseLong(stat.get(USER_TIME)) + Long.parseLong(stat.get(KERNEL_TIME))) * TICK_NANOS;
    }
}
