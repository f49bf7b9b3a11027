package dev.rocprofsys.example.faults;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntToLongFunction;

/** What the examples have in common. */
final class Work {
    static final int CORES = Runtime.getRuntime().availableProcessors();

    /** Roughly, on a recent core. */
    static final long ROUNDS_PER_MILLISECOND = 500_000;

    private Work() {}

    /** The system property {@code size} scales each example's input. */
    static int sized(int count) {
        return (int) (count * Double.parseDouble(System.getProperty("size", "1")));
    }

    /** Runs one version of a program, and prints its result and its time. */
    static void run(String[] args, Callable<Long> faulty, Callable<Long> fixed) throws Exception {
        long start = System.nanoTime();
        long result = (List.of(args).contains("fixed") ? fixed : faulty).call();
        System.out.println("result=" + result + " elapsed_ms=" + (System.nanoTime() - start) / 1_000_000);
    }

    static long compute(long seed, long millis) {
        return scramble(seed, millis * ROUNDS_PER_MILLISECOND);
    }

    static long scramble(long seed, long rounds) {
        long state = seed + 1;
        for (long round = 0; round < rounds; round++) {
            state ^= state << 13;
            state ^= state >>> 7;
            state ^= state << 17;
        }
        return state;
    }

    /** Stands in for a call to a remote service. */
    static long fetch(long key, long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return key;
    }

    /** Makes each of the numbers below {@code count} a task of a new pool, and adds up the results. */
    static long sumInPool(int threads, int count, IntToLongFunction task)
            throws InterruptedException, ExecutionException {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            List<Future<Long>> results = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                results.add(pool.submit(new Job(task, i)));
            }
            long sum = 0;
            for (Future<Long> result : results) {
                sum += result.get();
            }
            return sum;
        } finally {
            pool.shutdown();
        }
    }

    private record Job(IntToLongFunction task, int number) implements Callable<Long> {
        @Override
        public Long call() {
            return task.applyAsLong(number);
        }
    }
}
