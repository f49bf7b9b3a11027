package dev.rocprofsys.e2e.programs;

import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveAction;
import java.util.stream.IntStream;

/** Runs the method that its argument names. Regions are named after their caller, so each has a method to itself. */
public final class Parallel {
    private static final CountDownLatch TWO_THREADS = new CountDownLatch(2);

    private Parallel() {}

    public static void main(String[] args) throws ReflectiveOperationException {
        Parallel.class.getMethod(args[0]).invoke(null);
    }

    public static void stream() {
        IntStream.range(0, 64).parallel().forEach(i -> meetAnotherThread());
    }

    public static void sequentialStream() {
        System.out.println(
                IntStream.range(0, 100_000).boxed().sorted().mapToLong(i -> i).sum());
    }

    public static void nestedStreams() {
        IntStream.range(0, 4).parallel().forEach(i -> stream());
    }

    public static void failingStream() {
        try {
            IntStream.range(0, 64).parallel().forEach(i -> Integer.parseInt("x"));
        } catch (NumberFormatException expected) {
            stream();
        }
    }

    public static void streamInOwnPool() {
        new ForkJoinPool(2).submit(Parallel::stream).join();
    }

    public static void arrays() {
        sort(1000);
        sort(100_000);
        prefix();
        setAll();
    }

    public static void commonPool() {
        ForkJoinPool.commonPool().invoke(new Split(4));
    }

    public static void ownPool() {
        new ForkJoinPool(2).invoke(new Split(4));
    }

    public static void slowFork() {
        new ForkJoinPool(2).invoke(new LateFork());
    }

    private static void sort(int length) {
        Arrays.parallelSort(IntStream.range(0, length).map(Integer::reverse).toArray());
    }

    private static void prefix() {
        Arrays.parallelPrefix(new long[100_000], Long::sum);
    }

    private static void setAll() {
        Arrays.parallelSetAll(new int[100_000], i -> i);
    }

    /** Holds the first thread until a second arrives, so the work spreads however busy the machine is. */
    private static void meetAnotherThread() {
        TWO_THREADS.countDown();
        try {
            TWO_THREADS.await();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Forks 2^depth - 1 tasks in all. */
    private static final class Split extends RecursiveAction {
        private final int depth;

        Split(int depth) {
            this.depth = depth;
        }

        @Override
        protected void compute() {
            if (depth == 0) {
                meetAnotherThread();
                return;
            }
            Split half = new Split(depth - 1);
            half.fork();
            new Split(depth - 1).compute();
            half.join();
        }
    }

    /** Forks when its own begin is long since on disk. */
    private static final class LateFork extends RecursiveAction {
        @Override
        protected void compute() {
            try {
                Thread.sleep(1000);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
            new Split(1).compute();
        }
    }
}
