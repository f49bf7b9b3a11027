package dev.rocprofsys.benchmarks.programs;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * A pool whose one worker waits while a batch is submitted. Submitting and running then never overlap, so their costs
 * add up, and a full queue rejects the same tasks in every run.
 */
public final class HeldPool {
    /** Made once, since a stack trace would cost more than all the rest of a task. */
    @SuppressWarnings("StaticAssignmentOfThrowable")
    private static final RejectedExecutionException FULL = new RejectedExecutionException("the queue is full");

    private final Semaphore held = new Semaphore(0);
    private final Semaphore released = new Semaphore(0);
    private final Semaphore idle = new Semaphore(0);
    private final ThreadPoolExecutor pool;

    public HeldPool(int capacity) {
        pool = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(capacity), (task, full) -> {
            throw FULL;
        });
    }

    /** Returns when the worker has run all that {@code submitter} gave it. */
    public void runBatch(Consumer<ExecutorService> submitter) throws InterruptedException {
        pool.execute(this::hold);
        held.acquire();
        submitter.accept(pool);
        released.release();
        while (pool.getQueue().remainingCapacity() == 0) {
            Thread.onSpinWait();
        }
        pool.execute(idle::release);
        idle.acquire();
    }

    public void shutDown() {
        pool.shutdown();
    }

    private void hold() {
        held.release();
        released.acquireUninterruptibly();
    }
}
