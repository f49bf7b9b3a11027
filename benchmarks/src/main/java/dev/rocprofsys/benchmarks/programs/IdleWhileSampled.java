package dev.rocprofsys.benchmarks.programs;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;

/** Sleeps, and prints the share of a core that the agent's threads took meanwhile, and the GPU library they used. */
public final class IdleWhileSampled {
    private static final long WARM_UP_MILLIS = 3_000;
    private static final long MEASURED_MILLIS = 4_000;

    private IdleWhileSampled() {}

    public static void main(String[] args) throws Exception {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        Thread.sleep(WARM_UP_MILLIS);
        long cpuBefore = agentCpuNanos(threads);
        long start = System.nanoTime();
        Thread.sleep(MEASURED_MILLIS);
        System.out.println("percent=" + 100.0 * (agentCpuNanos(threads) - cpuBefore) / (System.nanoTime() - start));
        String maps = Files.readString(Path.of("/proc/self/maps"));
        System.out.println("library="
                + (maps.contains("librocm_smi") ? "ROCm SMI" : maps.contains("libamd_smi") ? "AMD SMI" : "none"));
    }

    private static long agentCpuNanos(ThreadMXBean threads) {
        return Arrays.stream(threads.getThreadInfo(threads.getAllThreadIds()))
                .filter(Objects::nonNull)
                .filter(thread -> thread.getThreadName().startsWith("rocprof-sys"))
                .mapToLong(thread -> threads.getThreadCpuTime(thread.getThreadId()))
                .sum();
    }
}
