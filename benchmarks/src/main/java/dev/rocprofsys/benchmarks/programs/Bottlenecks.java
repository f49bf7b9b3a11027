package dev.rocprofsys.benchmarks.programs;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;

/**
 * Programs made of two methods, {@link #first} and {@link #second}, that can really be shortened. None keeps more than
 * two threads busy. Lengths are in thousands of steps of arithmetic, each about a microsecond.
 */
@SuppressWarnings("NonFinalStaticField")
final class Bottlenecks {
    static final LongAdder VISITS = new LongAdder();
    static final LongAdder LATENCY_NANOS = new LongAdder();

    /** How much of each method is left, in percent. */
    static volatile int firstLeft = 100;

    static volatile int secondLeft = 100;

    @SuppressWarnings("UnusedVariable") // Keeps the arithmetic from being dropped.
    private static volatile long sink;

    private Bottlenecks() {}

    /** Starts the other threads of the program, and returns one turn of its main loop. */
    static Step start(String name) throws ReflectiveOperationException {
        return switch (name) {
            case "barrier" -> barrier();
            case "monitor" -> onTwoThreads(Bottlenecks::underMonitor);
            case "lock" -> lock();
            case "pipeline" -> pipeline();
            case "stream" -> Bottlenecks::stream;
            case "virtual" -> virtualThreads();
            case "latency" -> latency();
            default -> throw new IllegalArgumentException(name);
        };
    }

    interface Step {
        void run() throws Exception;
    }

    static void inBackground(Step step) {
        Thread thread = new Thread(() -> {
            try {
                while (true) {
                    step.run();
                }
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    private static void first(int length) {
        compute(length * firstLeft / 100);
    }

    private static void second(int length) {
        compute(length * secondLeft / 100);
    }

    private static void compute(int length) {
        long value = 1;
        for (long steps = length * 500L; steps > 0; steps--) {
            value ^= value << 13;
            value ^= value >>> 7;
            value ^= value << 17;
        }
        sink = value;
    }

    private static void progress() {
        VISITS.increment();
        Profiler.progress("done");
    }

    private static Step barrier() {
        CyclicBarrier barrier = new CyclicBarrier(2, Bottlenecks::progress);
        inBackground(() -> {
            second(8000);
            barrier.await();
        });
        return () -> {
            first(10_000);
            barrier.await();
        };
    }

    private static Step onTwoThreads(Step criticalSection) {
        Step step = () -> {
            second(1400);
            criticalSection.run();
            progress();
        };
        inBackground(step);
        return step;
    }

    private static synchronized void underMonitor() {
        first(2000);
    }

    private static Step lock() {
        Lock lock = new ReentrantLock();
        return onTwoThreads(() -> {
            lock.lock();
            try {
                first(2000);
            } finally {
                lock.unlock();
            }
        });
    }

    private static Step pipeline() {
        BlockingQueue<String> queue = new ArrayBlockingQueue<>(4);
        inBackground(() -> {
            second(1400);
            queue.put("item");
        });
        return () -> {
            queue.take();
            first(2000);
            progress();
        };
    }

    private static void stream() {
        second(4000);
        IntStream.range(0, 8).parallel().forEach(any -> first(2000));
        progress();
    }

    /** Two threads compute while twenty sleep. */
    private static Step virtualThreads() throws ReflectiveOperationException {
        ExecutorService executor = (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        List<Callable<Object>> tasks = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            tasks.add(() -> {
                Thread.sleep(1);
                return "";
            });
        }
        tasks.add(Executors.callable(() -> first(10_000)));
        tasks.add(Executors.callable(() -> second(7000)));
        return () -> {
            executor.invokeAll(tasks);
            progress();
        };
    }

    /** A client thinks, prepares a request and waits for a server, beside a thread that has nothing to do with them. */
    private static Step latency() {
        ExecutorService server = Executors.newSingleThreadExecutor();
        inBackground(() -> second(2000));
        return () -> {
            Thread.sleep(3);
            long start = System.nanoTime();
            try (Region request = Profiler.region("request")) {
                compute(2000);
                server.submit(() -> first(4000)).get();
            }
            LATENCY_NANOS.add(System.nanoTime() - start);
            VISITS.increment();
        };
    }
}
