package dev.rocprofsys.benchmarks.programs;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongUnaryOperator;

/** Works through probed code before, during and after an attach, in turns with arithmetic that has no probe. */
public final class AttachedTo {
    private static final int TURNS = 100;
    private static final long TURN_NANOS = 10_000_000;

    static volatile long sink;

    private AttachedTo() {}

    public static void main(String[] args) throws Exception {
        relativeThroughput();
        System.out.println("before=" + relativeThroughput());
        Process attach = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-jar",
                        System.getProperty("jar"),
                        "attach",
                        "--duration=2",
                        "--output=" + System.getProperty("output"),
                        "--function-include=" + AttachedTo.class.getName() + "::request",
                        Long.toString(ProcessHandle.current().pid()))
                .inheritIO()
                .start();
        while (attach.isAlive()) {
            turn(AttachedTo::request);
        }
        relativeThroughput();
        System.out.println("after=" + relativeThroughput());
        System.exit(attach.exitValue());
    }

    private static double relativeThroughput() {
        double[] ratios = new double[TURNS];
        Arrays.setAll(ratios, i -> turn(AttachedTo::request) / turn(AttachedTo::arithmetic));
        Arrays.sort(ratios);
        return ratios[TURNS / 2];
    }

    private static double turn(LongUnaryOperator work) {
        long start = System.nanoTime();
        long count = 0;
        for (; System.nanoTime() - start < TURN_NANOS; count++) {
            sink = work.applyAsLong(count);
        }
        return count / (double) (System.nanoTime() - start);
    }

    private static long request(long seed) {
        try (Region region = Profiler.region("request")) {
            return CompletableFuture.supplyAsync(() -> seed, Runnable::run)
                    .thenApply(AttachedTo::arithmetic)
                    .join();
        }
    }

    /** About two microseconds. */
    private static long arithmetic(long seed) {
        long value = seed;
        for (int i = 0; i < 1_000; i++) {
            value = (value ^ value >>> 29) * 0x9E3779B97F4A7C15L + i;
        }
        return value;
    }
}
