package dev.rocprofsys.e2e.programs;

import static dev.rocprofsys.e2e.programs.Play.MAIN;
import static dev.rocprofsys.e2e.programs.Play.expect;
import static dev.rocprofsys.e2e.programs.Play.finish;
import static dev.rocprofsys.e2e.programs.Play.start;
import static dev.rocprofsys.e2e.programs.Play.until;
import static dev.rocprofsys.e2e.programs.Play.untilBlocked;
import static dev.rocprofsys.e2e.programs.Play.untilEnded;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.rocprofsys.e2e.programs.Play.Step;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;

public final class Waiting {
    private Waiting() {}

    public static void join() throws Exception {
        Semaphore gate = new Semaphore(0);
        Thread joined = start("joined", gate::acquire);
        threeWait(joined::join, gate::release);
    }

    public static void get() throws Exception {
        getFrom(Executors.newFixedThreadPool(1));
    }

    public static void getFromForkJoin() throws Exception {
        getFrom(new ForkJoinPool(1));
    }

    public static void forkJoin() throws Exception {
        Semaphore gate = new Semaphore(0);
        ForkJoinPool pool = new ForkJoinPool(1);
        ForkJoinTask<?> task = pool.submit(new RecursiveAction() {
            @Override
            protected void compute() {
                gate.acquireUninterruptibly();
            }
        });
        until(gate::hasQueuedThreads);
        threeWait(task::join, gate::release);
        finish(pool);
    }

    public static void completionService() throws Exception {
        Semaphore gate = new Semaphore(0);
        ExecutorService pool = Executors.newFixedThreadPool(1);
        ExecutorCompletionService<Object> service = new ExecutorCompletionService<>(pool);
        Future<?> submitted = service.submit(gate::acquireUninterruptibly, null);
        Thread taker = start("taker", () -> service.take().get());
        until(() -> taker.getState() == Thread.State.WAITING);
        gate.release();
        untilEnded(taker);
        submitted.get();
        finish(pool);
    }

    public static void cancel() throws Exception {
        Future<?> future = new FutureTask<>(() -> 1);
        threeWait(() -> expect(CancellationException.class, future::get), () -> future.cancel(false));
    }

    public static void latch() throws Exception {
        CountDownLatch latch = new CountDownLatch(2);
        threeWait(latch::await, () -> {
            untilEnded(start("not the last", latch::countDown));
            latch.countDown();
        });
    }

    public static void barrier() throws Exception {
        CyclicBarrier barrier = new CyclicBarrier(4);
        threeWait(barrier::await, barrier::await);
    }

    public static void phaser() throws Exception {
        Phaser phaser = new Phaser(4);
        threeWait(phaser::arriveAndAwaitAdvance, phaser::arrive);
    }

    public static void process() throws Exception {
        Process child = new ProcessBuilder("cat").start();
        start("closer", () -> {
            untilBlocked(MAIN);
            child.getOutputStream().close();
        });
        child.waitFor();
    }

    /** Six threads meet in pairs. */
    public static void crowdedBarrier() {
        CyclicBarrier barrier = new CyclicBarrier(2);
        Thread[] threads = new Thread[6];
        Arrays.setAll(threads, i -> start("party " + i, barrier::await));
        untilEnded(threads);
    }

    @SuppressWarnings("ReturnValueIgnored")
    public static void timeouts() throws Exception {
        Semaphore gate = new Semaphore(0);
        start("slow", gate::acquire).join(10);
        gate.release();
        new CountDownLatch(1).await(10, MILLISECONDS);
        expect(TimeoutException.class, () -> new FutureTask<>(() -> 1).get(10, MILLISECONDS));
        expect(TimeoutException.class, () -> new CyclicBarrier(2).await(10, MILLISECONDS));
        expect(TimeoutException.class, () -> new Phaser(1).awaitAdvanceInterruptibly(0, 10, MILLISECONDS));
    }

    public static void timeoutAtALock() throws Exception {
        Lock lock = new ReentrantLock();
        Semaphore gate = new Semaphore(0);
        start("keeper", () -> {
            lock.lock();
            try {
                gate.acquire();
            } finally {
                lock.unlock();
            }
        });
        until(gate::hasQueuedThreads);
        if (lock.tryLock(200, MILLISECONDS)) {
            throw new AssertionError("The lock was free");
        }
        gate.release();
    }

    public static void reentrantLock() throws Exception {
        Lock lock = new ReentrantLock();
        contend(lock, lock);
    }

    public static void readWriteLock() throws Exception {
        ReadWriteLock lock = new ReentrantReadWriteLock();
        contend(lock.writeLock(), lock.readLock());
    }

    public static void stampedLock() throws Exception {
        StampedLock lock = new StampedLock();
        contend(lock.asWriteLock(), lock.asReadLock());
    }

    @SuppressWarnings("LockNotBeforeTry")
    private static void contend(Lock held, Lock wanted) throws Exception {
        held.lock();
        threeWait(
                () -> {
                    wanted.lock();
                    wanted.unlock();
                },
                held::unlock);
    }

    private static void getFrom(ExecutorService pool) throws Exception {
        Semaphore gate = new Semaphore(0);
        Future<?> future = pool.submit(() -> gate.acquireUninterruptibly());
        until(gate::hasQueuedThreads);
        threeWait(future::get, gate::release);
        finish(pool);
    }

    private static void threeWait(Step wait, Step release) throws Exception {
        Thread[] waiters = new Thread[3];
        for (int i = 0; i < waiters.length; i++) {
            waiters[i] = start("waiter", wait);
            untilBlocked(waiters[i]);
        }
        release.run();
        untilEnded(waiters);
    }
}
