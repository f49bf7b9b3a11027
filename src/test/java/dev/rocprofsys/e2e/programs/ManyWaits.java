package dev.rocprofsys.e2e.programs;

import dev.rocprofsys.api.Profiler;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Waits that are too short or too many to draw. Each scenario's counter has the time that the program measured. */
public final class ManyWaits {
    public static final int SHORT_WAITS = 2_000;
    public static final int SHORT_THREADS = 200;
    public static final int FAST_WAITS = 40_000;
    public static final int VIRTUAL_THREADS = 30_000;

    private static final AtomicLong MEASURED = new AtomicLong();

    static final class First {}

    static final class Second {}

    static final class Brief {}

    static final class Fast {}

    static final class OfVirtual {}

    static final class Hot {}

    private ManyWaits() {}

    public static void shortOnTwoBlockers() throws Exception {
        Object first = new First();
        Object second = new Second();
        AnyThread.runOn(1, false, "short", () -> {
            for (int i = 0; i < SHORT_WAITS; i++) {
                park(first, 100_000);
                LockSupport.parkNanos(second, 200_000);
            }
        });
        report("First");
    }

    public static void shortThreads() throws Exception {
        Object blocker = new Brief();
        AnyThread.runOn(SHORT_THREADS, false, "brief", () -> park(blocker, 200_000));
        report("Brief");
    }

    public static void tooFast() throws Exception {
        Object blocker = new Fast();
        AnyThread.runOn(100, false, "fast", () -> {
            for (int i = 0; i < FAST_WAITS / 100; i++) {
                park(blocker, 1_000_000);
            }
        });
        report("Fast");
    }

    public static void virtualThreads() throws Exception {
        Object blocker = new OfVirtual();
        for (int i = 0; AnyThread.HAS_VIRTUAL && i < VIRTUAL_THREADS / 200; i++) {
            AnyThread.runOn(200, true, "", () -> park(blocker, 2_000_000));
        }
        report("OfVirtual");
    }

    /** Some of these waits are shorter than the watcher's tick. They come last, as its first second may be missed. */
    public static void watchedMonitor() throws Exception {
        Object monitor = new Hot();
        AnyThread.runOn(4, false, "contender", () -> {
            for (int i = 0; i < 200; i++) {
                long start = System.nanoTime();
                synchronized (monitor) {
                    MEASURED.addAndGet(System.nanoTime() - start);
                    LockSupport.parkNanos(i % 8 * 500_000L);
                }
                LockSupport.parkNanos(1_000_000);
            }
        });
        report("Hot");
    }

    private static void park(Object blocker, long nanos) {
        long start = System.nanoTime();
        LockSupport.parkNanos(blocker, nanos);
        MEASURED.addAndGet(System.nanoTime() - start);
    }

    private static void report(String blocker) {
        Profiler.counter(blocker, MEASURED.getAndSet(0));
    }
}
