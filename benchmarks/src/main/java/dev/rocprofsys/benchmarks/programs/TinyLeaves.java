package dev.rocprofsys.benchmarks.programs;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveTask;

/** Fibonacci by fork-join, with 5.7 million leaves of about a hundred calls each. */
public final class TinyLeaves extends RecursiveTask<Integer> {
    private static final int ROUNDS = 4;
    private static final int N = 42;
    private static final int LARGEST_LEAF = 10;

    private final int n;

    private TinyLeaves(int n) {
        this.n = n;
    }

    public static void main(String[] args) {
        ForkJoinPool pool = new ForkJoinPool();
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            int result = pool.invoke(new TinyLeaves(N));
            System.out.println("ms=" + (System.nanoTime() - start) / 1e6 + " result=" + result);
        }
    }

    @Override
    protected Integer compute() {
        if (n <= LARGEST_LEAF) {
            return fibonacci(n);
        }
        TinyLeaves forked = new TinyLeaves(n - 1);
        forked.fork();
        return new TinyLeaves(n - 2).compute() + forked.join();
    }

    private static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }
}
