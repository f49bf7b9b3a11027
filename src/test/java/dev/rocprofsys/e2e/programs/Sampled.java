package dev.rocprofsys.e2e.programs;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gives each kind of sample something to find, once samples are reaching the trace. */
public final class Sampled {
    private static final Object MONITOR = new Object();
    private static final ReentrantLock LOCK = new ReentrantLock();

    public static volatile Object kept;

    private Sampled() {}

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor(task -> new Thread(() -> task.run(), "worker"));
        pool.submit(() -> {}).get();
        spinUntilSampled("Sampled.spin");
        for (int round = 0; round < 4; round++) {
            try (Region region = Profiler.region("compute")) {
                compute();
            }
            try (Region region = Profiler.region("doze")) {
                doze();
            }
        }
        allocate();
        synchronized (MONITOR) {
            pool.execute(Sampled::enterMonitor);
            doze();
        }
        pool.submit(() -> {}).get();
        LOCK.lock();
        try {
            pool.execute(Sampled::takeLock);
            doze();
        } finally {
            LOCK.unlock();
        }
        pool.submit(() -> {}).get();
        pool.shutdown();
        Profiler.stopTrace();
        unrecorded();
        Profiler.startTrace();
        Runtime.getRuntime().addShutdownHook(new Thread(Sampled::tidyUp));
    }

    /** Waits have stacks too, but only a sample is drawn with a tilde. */
    public static void spinUntilSampled(String method) throws IOException {
        // The names of these helpers begin with that of spin, and a sample in them is none in it.
        spinUntilTraceHas("~[\\w$]*" + Pattern.quote(method) + "(?!Until)");
    }

    public static void spinUntilTraceHas(String pattern) throws IOException {
        do {
            spin(100);
        } while (!Pattern.compile(pattern).matcher(trace()).find());
    }

    /** Gives the drain that many of its rounds. A stall of the machine holds up both alike. */
    public static void outwaitDrain(int rounds) throws InterruptedException {
        for (int round = 0; round < rounds; round++) {
            Thread.sleep(200);
        }
    }

    public static void spin(long millis) {
        long end = System.nanoTime() + millis * 1_000_000;
        for (long state = 1; System.nanoTime() < end; kept = state) {
            for (int i = 0; i < 100_000; i++) {
                state = state * 31 + (state >>> 7);
            }
        }
    }

    private static String trace() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("."))) {
            Path trace = files.filter(file -> file.toString().endsWith(".proto"))
                    .findFirst()
                    .orElseThrow();
            return Files.readString(trace, StandardCharsets.ISO_8859_1);
        }
    }

    private static void compute() {
        spin(100);
    }

    private static void doze() throws InterruptedException {
        Thread.sleep(150);
    }

    private static void allocate() {
        for (int i = 0; i < 2_000; i++) {
            kept = new int[25_000];
        }
    }

    private static void enterMonitor() {
        synchronized (MONITOR) {
            kept = MONITOR;
        }
    }

    private static void takeLock() {
        LOCK.lock();
        try {
            kept = LOCK;
        } finally {
            LOCK.unlock();
        }
    }

    private static void unrecorded() {
        spin(150);
    }

    private static void tidyUp() {
        // In rounds, so that one stall of the machine cannot take most of it.
        for (int round = 0; round < 10; round++) {
            spin(25);
        }
    }
}
