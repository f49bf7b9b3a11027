package dev.rocprofsys.e2e.programs;

import static dev.rocprofsys.e2e.programs.Play.finish;
import static dev.rocprofsys.e2e.programs.Play.unchecked;
import static dev.rocprofsys.e2e.programs.Play.until;

import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.ThreadPoolExecutor;

/** Tasks that are short and frequent enough for the throttle. */
public final class Tiny {
    public static final int RUNS = 400_000;
    public static final int SLOW_RUNS = 20;
    public static final int TREE_DEPTH = 18;

    private static final int BATCH = 10_000;

    private Tiny() {}

    static final class Blip implements Runnable {
        private final boolean slow;

        Blip(boolean slow) {
            this.slow = slow;
        }

        @Override
        public void run() {
            if (slow) {
                unchecked(() -> Thread.sleep(3)).run();
            }
        }
    }

    static final class Tree extends RecursiveAction {
        private final int depth;

        Tree(int depth) {
            this.depth = depth;
        }

        @Override
        protected void compute() {
            if (depth > 0) {
                invokeAll(new Tree(depth - 1), new Tree(depth - 1));
            }
        }
    }

    public static void executor() throws Exception {
        runBlips(RUNS, false);
    }

    public static void executorSlowsDown() throws Exception {
        runBlips(SLOW_RUNS, true);
    }

    public static void forkJoin() throws Exception {
        ForkJoinPool pool = new ForkJoinPool(1);
        pool.invoke(new Tree(TREE_DEPTH));
        pool.invoke(new Tree(2));
        finish(pool);
    }

    /** In batches, so that the queue stays within the memory budget. */
    public static void runBlips(int runs, boolean slow) throws Exception {
        ThreadPoolExecutor pool = (ThreadPoolExecutor) Executors.newFixedThreadPool(1);
        for (int done = 0; done < runs; done += BATCH) {
            for (int i = done; i < Math.min(runs, done + BATCH); i++) {
                pool.execute(new Blip(slow));
            }
            until(pool.getQueue()::isEmpty);
        }
        finish(pool);
    }
}
