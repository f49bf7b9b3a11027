package dev.rocprofsys.benchmarks.programs;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;

/** Submits ten million tasks, of which a quarter are cancelled and a quarter rejected, and prints its live heap. */
public final class AbandonedTasks {
    private static final int TASKS = 10_000_000;
    private static final int CHECKPOINTS = 5;
    private static final int BATCH = 4_000;
    private static final int QUEUED = BATCH * 3 / 4;

    /** Long enough for the agent to empty its buffers, and to notice what the collector has freed. */
    private static final long SETTLE_MILLIS = 500;

    private long ran;
    private long cancelled;
    private long rejected;

    private AbandonedTasks() {}

    public static void main(String[] args) throws InterruptedException {
        AbandonedTasks tasks = new AbandonedTasks();
        HeldPool pool = new HeldPool(QUEUED);
        for (int checkpoint = 0; checkpoint < CHECKPOINTS; checkpoint++) {
            for (int done = 0; done < TASKS / CHECKPOINTS; done += BATCH) {
                pool.runBatch(tasks::submitBatch);
            }
            System.out.println("heap_mb=" + liveBytes() / 1e6);
        }
        pool.shutDown();
        if (tasks.ran != TASKS / 2 || tasks.cancelled != TASKS / 4 || tasks.rejected != TASKS / 4) {
            throw new IllegalStateException(
                    tasks.ran + " ran, " + tasks.cancelled + " cancelled, " + tasks.rejected + " rejected");
        }
    }

    private void submitBatch(ExecutorService executor) {
        for (int i = 0; i < BATCH; i++) {
            try {
                Future<?> task = executor.submit(() -> ran++);
                if (i % 3 == 0 && task.cancel(false)) {
                    cancelled++;
                }
            } catch (RejectedExecutionException full) {
                rejected++;
            }
        }
    }

    private static long liveBytes() throws InterruptedException {
        System.gc();
        Thread.sleep(SETTLE_MILLIS);
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
