package dev.rocprofsys.agent.sampler;

import dev.rocprofsys.agent.clock.SchedulerTimes;
import dev.rocprofsys.agent.stack.SampledThread;
import dev.rocprofsys.agent.stack.Samples;
import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.event.StackSample.Kind;
import dev.rocprofsys.core.output.ProcFiles;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds the CPU time that no sample stands for, as samples with the one frame {@code (unsampled)}. */
final class Unsampled {
    private static final String TASKS = "/proc/self/task/";

    /** The unit of the times in {@code /proc/self/stat}, which is also the longest tick that Linux has. */
    private static final long TICK_NANOS = 10_000_000;

    private static final int USER_TIME = 11;
    private static final int KERNEL_TIME = 12;

    /** Samples fall short of the true time by this many standard deviations only once in a thousand. */
    private static final int DEVIATIONS = 3;

    /** Far above the ids of real threads. */
    private static final long NO_THREADS_TID = Integer.MAX_VALUE;

    private @Nullable Map<String, Long> cpuAtGap;
    private long since;
    private long accounted;
    private long sampledSinceShortfall;

    /** Begins with a gap. */
    Unsampled() {
        beginGap();
    }

    /** From now on no thread is sampled. */
    void beginGap() {
        cpuAtGap = cpuByThread();
        accounted = cpuOfProcess();
        since = System.nanoTime();
    }

    /** Gives each thread the CPU time that it has used in the gap, if one is open. */
    void endGap(Samples samples) {
        Map<String, Long> before = cpuAtGap;
        cpuAtGap = null;
        if (before == null) {
            return;
        }
        long now = System.nanoTime();
        for (Map.Entry<String, Long> thread : cpuByThread().entrySet()) {
            long nanos = Math.max(0, thread.getValue() - before.getOrDefault(thread.getKey(), 0L));
            accounted += nanos;
            String name = nanos < TICK_NANOS / 2
                    ? ""
                    : ProcFiles.read(TASKS + thread.getKey() + "/comm").strip();
            if (!name.isEmpty() && !AgentThread.isNameOfOne(name)) {
                samples.addUnsampled(since, now, new SampledThread(Long.parseLong(thread.getKey()), 0, name), nanos);
            }
        }
        since = now;
    }

    /** Takes the weight of new samples, those of the agent's own threads included. */
    void noteSampled(long nanos) {
        accounted += nanos;
        sampledSinceShortfall += nanos;
    }

    /**
     * Compares the samples with the process's CPU time. What they lack beyond chance went to threads that have no timer
     * or ended too soon, or was in samples that were lost. Returns whether there was any such time.
     */
    boolean addShortfall(Samples samples) {
        long now = System.nanoTime();
        long missing = cpuOfProcess() - accounted;
        double chance = 2 * TICK_NANOS + DEVIATIONS * Math.sqrt((double) sampledSinceShortfall * TICK_NANOS);
        boolean fallsShort =
                missing > chance && cpuAtGap == null && samples.plan().has(Kind.CPU);
        if (fallsShort) {
            samples.addUnsampled(since, now, new SampledThread(NO_THREADS_TID, 0, "Unsampled threads"), missing);
        }
        if (Math.abs(missing) > chance) {
            accounted += missing;
            sampledSinceShortfall = 0;
        }
        since = now;
        return fallsShort;
    }

    private static Map<String, Long> cpuByThread() {
        Map<String, Long> nanos = new HashMap<>();
        String[] threads = new File(TASKS).list();
        for (int i = 0; threads != null && i < threads.length; i++) {
            SchedulerTimes times = SchedulerTimes.of(Long.parseLong(threads[i]));
            if (times != null) {
                nanos.put(threads[i], times.cpuNanos());
            }
        }
        return nanos;
    }

    private static long cpuOfProcess() {
        List<String> stat = ProcFiles.statFields("/proc/self/stat");
        return stat.isEmpty()
                ? 0
                : (Long.parseLong(stat.get(USER_TIME)) + Long.parseLong(stat.get(KERNEL_TIME))) * TICK_NANOS;
    }
}
