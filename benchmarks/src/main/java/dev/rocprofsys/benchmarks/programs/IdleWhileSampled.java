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
        long allBefore = cpuNanos(threads, "rocprof-sys");
        long gpuBefore = gpuCpuNanos(threads);
        long start = System.nanoTime();
        Thread.sleep(MEASURED_MILLIS);
        double onePercent = (System.nanoTime() - start) / 100.0;
        System.out.println("percent=" + (cpuNanos(threads, "rocprof-sys") - allBefore) / onePercent);
        System.out.println("gpus=" + (gpuCpuNanos(threads) - gpuBefore) / onePercent);
        String maps = Files.readString(Path.of("/proc/self/maps"));
        System.out.println("library="
                + (maps.contains("librocm_smi") ? "ROCm SMI" : maps.contains("libamd_smi") ? "AMD SMI" : "none"));
    }

    /** The two threads that GPUs give work to. The others vary between JVMs by more than the GPUs cost. */
    private static long gpuCpuNanos(ThreadMXBean threads) {
        return cpuNanos(threads, "rocprof-sys GPU sampler") + cpuNanos(threads, "rocprof-sys drain");
    }

    private static long cpuNanos(ThreadMXBean threads, String prefix) {
        return Arrays.stream(threads.getThreadInfo(threads.getAllThreadIds()))
                .filter(Objects::nonNull)
                .filter(thread -> thread.getThreadName().startsWith(prefix))
                .mapToLong(thread -> threads.getThreadCpuTime(thread.getThreadId()))
                .sum();
    }
}
