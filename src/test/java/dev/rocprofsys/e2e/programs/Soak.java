package dev.rocprofsys.e2e.programs;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * A service that keeps making tasks, futures, parallel streams, threads, pools, children and garbage. It runs for the
 * given seconds, and prints what it holds twenty times: live heap and resident memory in KB, threads, and open files.
 */
public final class Soak {
    public static final int READINGS = 20;

    private static final ExecutorService POOL = Executors.newFixedThreadPool(4);

    private Soak() {}

    public static void main(String[] args) throws Exception {
        long start = System.nanoTime();
        long interval = TimeUnit.SECONDS.toNanos(Long.parseLong(args[0])) / READINGS;
        System.err.println("serving");
        long requests = 0;
        for (int reading = 1; reading <= READINGS; reading++) {
            while (System.nanoTime() - start < reading * interval) {
                serve(requests++);
            }
            printHoldings();
        }
        POOL.shutdown();
    }

    private static void serve(long number) throws Exception {
        try (Region region = Profiler.region("request")) {
            region.annotate("id", UUID.randomUUID().toString());
            CompletableFuture.supplyAsync(Soak::render, POOL)
                    .thenCombineAsync(CompletableFuture.supplyAsync(Soak::render, POOL), Integer::sum, POOL)
                    .join();
            POOL.submit(Soak::render).cancel(false);
            Profiler.counter("served", number);
            if (number % 10 == 0) {
                region.annotate(
                        "sum",
                        IntStream.range(0, 8).parallel().map(i -> render()).sum());
            }
            if (number % 100 == 0) {
                ExecutorService brief = Executors.newSingleThreadExecutor();
                brief.submit(Soak::render).get();
                brief.shutdown();
            }
            if (number % 1_000 == 0) {
                new ProcessBuilder("true").start().waitFor();
            }
        }
        Thread.sleep(1);
    }

    private static int render() {
        StringBuilder page = new StringBuilder();
        for (int line = 0; line < 2_000; line++) {
            page.append(line);
        }
        return page.toString().hashCode();
    }

    private static void printHoldings() throws IOException {
        System.gc();
        Runtime jvm = Runtime.getRuntime();
        long heap = (jvm.totalMemory() - jvm.freeMemory()) / 1024;
        String resident = Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmRSS:"))
                .findFirst()
                .orElseThrow()
                .replaceAll("\\D", "");
        System.out.println(heap + " " + resident + " " + count("task") + " " + count("fd"));
    }

    private static int count(String entry) {
        return new File("/proc/self", entry).list().length;
    }
}
