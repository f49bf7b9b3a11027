package dev.rocprofsys.e2e.programs;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Supplier;

/** A synchronizer that starts closed, with one way to wait at it and one to let threads through. */
public record Gate(Passage passage, Waiting waiting, Runnable release) {
    static final int WAITERS = 3;

    /** Whom a release lets through. */
    enum Passage {
        ALL,
        ONE,
        /** One, which then releases the next. */
        IN_TURN
    }

    interface Waiting {
        /** Returns false, or throws, if the time runs out. */
        boolean await(long millis) throws Exception;
    }

    public static final Map<String, Supplier<Gate>> ALL = Map.ofEntries(
            Map.entry("lock", Gate::lock),
            Map.entry("read lock", () -> readLock(new ReentrantReadWriteLock())),
            Map.entry("stamped read lock", () -> readLock(new StampedLock().asReadWriteLock())),
            Map.entry("one permit", () -> semaphore(Passage.ONE, 1)),
            Map.entry("many permits", () -> semaphore(Passage.ALL, WAITERS)),
            Map.entry("signal", () -> condition(Passage.ONE)),
            Map.entry("signalAll", () -> condition(Passage.ALL)),
            Map.entry("notify", () -> monitor(Passage.ONE)),
            Map.entry("notifyAll", () -> monitor(Passage.ALL)),
            Map.entry("queue", Gate::queue),
            Map.entry("latch", Gate::latch),
            Map.entry("phaser", Gate::phaser),
            Map.entry("future", Gate::future),
            Map.entry("stage", Gate::stage));

    boolean await(long millis) throws Exception {
        try {
            return waiting.await(millis);
        } catch (TimeoutException | InterruptedException gaveUp) {
            return false;
        }
    }

    private static Gate lock() {
        Lock lock = new ReentrantLock();
        lock.lock();
        return new Gate(Passage.IN_TURN, millis -> lock.tryLock(millis, MILLISECONDS), lock::unlock);
    }

    private static Gate readLock(ReadWriteLock lock) {
        lock.writeLock().lock();
        return new Gate(Passage.ALL, millis -> lock.readLock().tryLock(millis, MILLISECONDS), lock.writeLock()::unlock);
    }

    private static Gate semaphore(Passage passage, int permits) {
        Semaphore semaphore = new Semaphore(0);
        return new Gate(
                passage, millis -> semaphore.tryAcquire(millis, MILLISECONDS), () -> semaphore.release(permits));
    }

    @SuppressWarnings("WaitNotInLoop") // A return without a signal counts as a timeout.
    private static Gate condition(Passage passage) {
        Lock lock = new ReentrantLock();
        Condition condition = lock.newCondition();
        Runnable signal = passage == Passage.ALL ? condition::signalAll : condition::signal;
        Waiting waiting = millis -> {
            lock.lock();
            try {
                return condition.await(millis, MILLISECONDS);
            } finally {
                lock.unlock();
            }
        };
        return new Gate(passage, waiting, () -> {
            lock.lock();
            try {
                signal.run();
            } finally {
                lock.unlock();
            }
        });
    }

    private static Gate monitor(Passage passage) {
        int[] admitted = {0};
        Waiting waiting = millis -> {
            long deadline = System.nanoTime() + MILLISECONDS.toNanos(millis);
            synchronized (admitted) {
                while (admitted[0] == 0 && System.nanoTime() < deadline) {
                    admitted.wait(millis);
                }
                boolean passes = admitted[0] > 0;
                admitted[0] -= passes ? 1 : 0;
                return passes;
            }
        };
        return new Gate(passage, waiting, () -> {
            synchronized (admitted) {
                if (passage == Passage.ALL) {
                    admitted[0] = WAITERS;
                    admitted.notifyAll();
                } else {
                    admitted[0]++;
                    admitted.notify();
                }
            }
        });
    }

    private static Gate queue() {
        BlockingQueue<String> queue = new ArrayBlockingQueue<>(1);
        return new Gate(Passage.ONE, millis -> queue.poll(millis, MILLISECONDS) != null, () -> queue.add(""));
    }

    private static Gate latch() {
        CountDownLatch latch = new CountDownLatch(1);
        return new Gate(Passage.ALL, millis -> latch.await(millis, MILLISECONDS), latch::countDown);
    }

    private static Gate phaser() {
        Phaser phaser = new Phaser(1);
        return new Gate(
                Passage.ALL, millis -> phaser.awaitAdvanceInterruptibly(0, millis, MILLISECONDS) > 0, phaser::arrive);
    }

    private static Gate future() {
        FutureTask<Boolean> future = new FutureTask<>(() -> true);
        return new Gate(Passage.ALL, millis -> future.get(millis, MILLISECONDS), future);
    }

    private static Gate stage() {
        CompletableFuture<Boolean> future = new CompletableFuture<>();
        return new Gate(Passage.ALL, millis -> future.get(millis, MILLISECONDS), () -> future.complete(true));
    }
}
