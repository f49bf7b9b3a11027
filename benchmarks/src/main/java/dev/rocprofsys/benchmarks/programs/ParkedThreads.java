package dev.rocprofsys.benchmarks.programs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Semaphore;

/** Parks 5,000 threads, and prints the share of a core that the process then uses, and its peak resident size. */
public final class ParkedThreads {
    private static final int THREADS = 5_000;
    private static final long SETTLING_MILLIS = 4_000;
    private static final long MEASURED_MILLIS = 5_000;

    private ParkedThreads() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Semaphore never = new Semaphore(0);
        for (int i = 0; i < THREADS; i++) {
            int depth = 30 + i % 50;
            Thread thread = new Thread(() -> descend(depth, never));
            thread.setDaemon(true);
            thread.start();
        }
        Thread.sleep(SETTLING_MILLIS);
        Duration before = cpuTime();
        Thread.sleep(MEASURED_MILLIS);
        System.out.println("percent=" + 100.0 * cpuTime().minus(before).toMillis() / MEASURED_MILLIS);
        for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
            if (line.startsWith("VmHWM")) {
                System.out.println("kB=" + line.replaceAll("\\D", ""));
            }
        }
    }

    private static void descend(int depth, Semaphore never) {
        if (depth == 0) {
            never.acquireUninterruptibly();
        } else {
            descend(depth - 1, never);
        }
    }

    private static Duration cpuTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
}
