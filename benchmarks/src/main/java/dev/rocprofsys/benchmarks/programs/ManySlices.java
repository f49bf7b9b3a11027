package dev.rocprofsys.benchmarks.programs;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveAction;

/** Leaves at least the given number of slices: executor tasks with their submissions, forked tasks and regions. */
public final class ManySlices {
    private static final int TASKS = 250;
    private static final int LEAVES = 100;
    /** A tree of tasks has one less than twice its leaves, and the batch is a slice too. Waits come on top. */
    private static final int SLICES_PER_BATCH = 3 * TASKS + 2 * LEAVES;

    private ManySlices() {}

    public static void main(String[] args) throws InterruptedException {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        ForkJoinPool forks = new ForkJoinPool(2);
        for (int slices = 0; slices < Integer.getInteger("slices", 0); slices += SLICES_PER_BATCH) {
            try (Region batch = Profiler.region("batch")) {
                pool.invokeAll(Collections.<Callable<Integer>>nCopies(TASKS, ManySlices::step));
                forks.invoke(new Halves(LEAVES));
            }
        }
        pool.shutdown();
    }

    private static int step() {
        Profiler.region("step").close();
        return 0;
    }

    private static final class Halves extends RecursiveAction {
        private final int leaves;

        Halves(int leaves) {
            this.leaves = leaves;
        }

        @Override
        protected void compute() {
            if (leaves > 1) {
                invokeAll(new Halves(leaves / 2), new Halves(leaves - leaves / 2));
            }
        }
    }
}
