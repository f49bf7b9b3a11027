package dev.rocprofsys.benchmarks.programs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.LongStream;

/** Repeats the pattern of concurrency that the property {@code pattern} names, and prints a warm round's median time. */
public final class Patterns {
    private static final long WARM_UP_NANOS = 3_000_000_000L;
    private static final long MEASURED_NANOS = 1_500_000_000L;
    private static final ExecutorService POOL = Executors.newFixedThreadPool(2);
    private static final ScheduledThreadPoolExecutor TIMERS = new ScheduledThreadPoolExecutor(1);
    private static final Object MONITOR = new Object();
    private static final Lock LOCK = new ReentrantLock();

    private static volatile long result;

    /** Each round takes some milliseconds. */
    public enum Pattern {
        TASKS,
        STAGES,
        TIMEOUTS,
        PARALLEL_STREAMS,
        SEQUENTIAL_STREAMS,
        PLATFORM_THREADS,
        VIRTUAL_THREADS,
        SLEEPING_VIRTUAL_THREADS,
        QUEUE,
        LOCK,
        MONITOR
    }

    private Patterns() {}

    public static void main(String[] args) throws Exception {
        Pattern pattern = Pattern.valueOf(System.getProperty("pattern"));
        TIMERS.setRemoveOnCancelPolicy(true);
        List<Long> rounds = new ArrayList<>();
        long warm = System.nanoTime() + WARM_UP_NANOS;
        for (long start = System.nanoTime();
                start < warm + MEASURED_NANOS || rounds.isEmpty();
                start = System.nanoTime()) {
            round(pattern);
            if (start > warm) {
                rounds.add(System.nanoTime() - start);
            }
        }
        Collections.sort(rounds);
        System.out.println("ms=" + rounds.get(rounds.size() / 2) / 1e6);
        POOL.shutdown();
        TIMERS.shutdown();
    }

    private static void round(Pattern pattern) throws Exception {
        switch (pattern) {
            case TASKS -> runAll(POOL, 10_000, () -> work(1_000));
            case STAGES -> repeat(500, Patterns::stages);
            case TIMEOUTS ->
                repeat(
                        30_000,
                        () -> TIMERS.schedule(() -> work(1), 1, TimeUnit.MINUTES)
                                .cancel(false));
            case PARALLEL_STREAMS ->
                repeat(
                        1_000,
                        () -> result = LongStream.range(0, 100)
                                .parallel()
                                .map(i -> mix(i, 100))
                                .sum());
            case SEQUENTIAL_STREAMS ->
                repeat(
                        50_000,
                        () -> result =
                                LongStream.range(0, 8).filter(i -> i % 2 == 0).sum());
            case PLATFORM_THREADS -> repeat(100, () -> runAll(task -> new Thread(task).start(), 2, () -> work(1_000)));
            case VIRTUAL_THREADS -> runAll(virtualThreads(), 10_000, () -> work(1_000));
            case SLEEPING_VIRTUAL_THREADS -> runAll(virtualThreads(), 5_000, () -> Thread.sleep(2));
            case QUEUE -> queue();
            case LOCK -> runAll(POOL, 2, () -> repeat(50_000, Patterns::underLock));
            case MONITOR -> runAll(POOL, 2, () -> repeat(50_000, Patterns::underMonitor));
        }
    }

    private interface Step {
        void run() throws Exception;
    }

    private static void repeat(int times, Step step) throws Exception {
        for (int i = 0; i < times; i++) {
            step.run();
        }
    }

    private static void runAll(Executor executor, int count, Step step) throws InterruptedException {
        Semaphore done = new Semaphore(0);
        for (int i = 0; i < count; i++) {
            executor.execute(() -> {
                try {
                    step.run();
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                } finally {
                    done.release();
                }
            });
        }
        done.acquire(count);
    }

    private static void stages() {
        CompletableFuture<Long> first = new CompletableFuture<>();
        CompletableFuture<Long> last = first;
        for (int i = 0; i < 40; i++) {
            last = last.thenApply(value -> mix(value, 150));
        }
        first.complete(result);
        result = last.join();
    }

    private static void queue() throws Exception {
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(16);
        Future<?> consumer = POOL.submit(() -> {
            repeat(20_000, () -> work(queue.take()));
            return null;
        });
        repeat(20_000, () -> queue.put(120));
        consumer.get();
    }

    private static void underLock() {
        LOCK.lock();
        try {
            work(120);
        } finally {
            LOCK.unlock();
        }
    }

    private static void underMonitor() {
        synchronized (MONITOR) {
            work(120);
        }
    }

    private static Executor virtualThreads() throws ReflectiveOperationException {
        return (Executor)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    }

    private static void work(int steps) {
        result = mix(steps, steps);
    }

    /** About a nanosecond a step. */
    private static long mix(long seed, int steps) {
        long value = seed;
        for (int i = 0; i < steps; i++) {
            value = (value ^ i) * 0x9E3779B97F4A7C15L;
        }
        return value;
    }
}
