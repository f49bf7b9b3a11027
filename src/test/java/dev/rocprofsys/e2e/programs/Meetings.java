package dev.rocprofsys.e2e.programs;

import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Threads meet in each way there is, while {@link #selected} is made 100% faster. Virtual time then stands still for as
 * long as that method runs, so who must pause and who must not is a matter of order, whatever the machine's speed.
 * It prints a line for each case.
 */
public final class Meetings {
    private static final Step WORK = () -> selected(() -> Thread.sleep(30));

    private final String kind;
    private final ThreadFactory threads;

    private Meetings(String kind, ThreadFactory threads) {
        this.kind = kind;
        this.threads = threads;
    }

    private interface Step {
        void run() throws Exception;
    }

    private interface Holder {
        void hold(Step inside) throws Exception;
    }

    public static void main(String[] args) throws Exception {
        Meetings platform = new Meetings("platform", Thread::new);
        platform.meet();
        platform.forkJoin();
        if (Runtime.version().feature() >= 21) {
            Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
            Object factory = Class.forName("java.lang.Thread$Builder")
                    .getMethod("factory")
                    .invoke(builder);
            new Meetings("virtual", (ThreadFactory) factory).meet();
        }
    }

    private static void selected(Step body) throws Exception {
        body.run();
    }

    private void meet() throws Exception {
        Object monitor = new Object();
        Lock lock = new ReentrantLock();
        Holder block = inside -> {
            synchronized (monitor) {
                inside.run();
            }
        };
        Holder locking = inside -> {
            lock.lock();
            try {
                inside.run();
            } finally {
                lock.unlock();
            }
        };
        contend("synchronized block", block);
        contend("synchronized method", this::synchronizedMethod);
        contend("lock", locking);

        BlockingQueue<String> queue = new ArrayBlockingQueue<>(1);
        CyclicBarrier barrier = new CyclicBarrier(2);
        CompletableFuture<String> future = new CompletableFuture<>();
        AtomicBoolean notified = new AtomicBoolean();
        credited("queue", queue::take, () -> queue.put(""));
        credited("barrier", barrier::await, barrier::await);
        credited("future", future::get, () -> future.complete(""));
        credited(
                "wait",
                () -> block.hold(() -> {
                    while (!notified.get()) {
                        monitor.wait(600_000, 1);
                    }
                }),
                () -> block.hold(() -> {
                    notified.set(true);
                    monitor.notifyAll();
                }));
        CountDownLatch end = new CountDownLatch(1);
        Thread joined = startWaiting(end::await);
        credited("join", joined::join, end::countDown);
        report("start is credited", !isSeenPausing(start(Meetings::settle)));

        paid("monitor", () -> block.hold(() -> {}));
        paid("lock", () -> locking.hold(() -> {}));
        paid("read lock", () -> new ReentrantReadWriteLock().readLock().lock());
        paid("stamped lock", () -> new StampedLock().writeLock());
        paid("semaphore", () -> new Semaphore(0).release());
        paid("phaser", () -> new Phaser(1).arrive());
        paid("lock-free queue", () -> new ConcurrentLinkedQueue<>().add(""));
        paid("future", () -> new CompletableFuture<>().complete(""));
        paid("start", () -> start(() -> {}));
        report("the end of a thread is paid for", endIsHeldUp());
        paid("spinning", () -> Thread.onSpinWait());
        paid("timed-out park", () -> {
            LockSupport.parkNanos(1_000_000);
            settle();
        });
        keptThroughPause();
    }

    private void forkJoin() throws Exception {
        ForkJoinPool pool = new ForkJoinPool(1);
        AtomicReference<Thread> worker = new AtomicReference<>();
        pool.execute(() -> worker.set(Thread.currentThread()));
        await(() -> worker.get() != null && isWaiting(worker.get()));
        WORK.run();
        ForkJoinTask<?> task = pool.submit(Meetings::settle);
        report("idle fork-join worker is credited", !isSeenPausing(worker.get(), task::isDone));
        paid("fork-join submission", () -> pool.execute(() -> {}));
    }

    private synchronized void synchronizedMethod(Step inside) throws Exception {
        inside.run();
    }

    private void contend(String name, Holder holder) throws Exception {
        AtomicReference<Thread> waiter = new AtomicReference<>();
        holder.hold(() -> {
            waiter.set(startWaiting(() -> holder.hold(() -> {})));
            WORK.run();
        });
        report(name + " is credited", !isSeenPausing(waiter.get()));
    }

    /** A thread that waited all through the selected code owes nothing for it. */
    private void credited(String name, Step wait, Step wake) throws Exception {
        Thread waiter = startWaiting(wait);
        WORK.run();
        wake.run();
        report(name + " is credited", !isSeenPausing(waiter));
    }

    /** A thread in debt gets no further than this step until the selected code is over. */
    private void paid(String name, Step observable) throws Exception {
        report(name + " is paid for", duringSelected(observable, other -> {}));
    }

    /** The end is the first hook that this thread comes to. */
    private boolean endIsHeldUp() throws Exception {
        AtomicBoolean go = new AtomicBoolean();
        AtomicBoolean heldUp = new AtomicBoolean();
        Thread other = start(() -> await(go::get));
        selected(() -> {
            Thread.sleep(5);
            go.set(true);
            await(() -> !other.isAlive() || isPausing(other));
            heldUp.set(other.isAlive());
        });
        other.join();
        return heldUp.get();
    }

    private void keptThroughPause() throws Exception {
        Step parkAfterPause = () -> {
            settle();
            LockSupport.park();
        };
        report("an unpark during a pause is kept", duringSelected(parkAfterPause, LockSupport::unpark));
        AtomicBoolean interrupted = new AtomicBoolean();
        duringSelected(
                () -> {
                    settle();
                    interrupted.set(Thread.currentThread().isInterrupted());
                },
                Thread::interrupt);
        report("an interrupt during a pause is kept", interrupted.get());
    }

    /** Returns whether the step was held up. It begins in debt, and its thread is poked once that pauses. */
    private boolean duringSelected(Step step, Consumer<Thread> poke) throws Exception {
        AtomicBoolean go = new AtomicBoolean();
        AtomicBoolean done = new AtomicBoolean();
        AtomicBoolean heldUp = new AtomicBoolean();
        Thread other = start(() -> {
            await(go::get);
            step.run();
            done.set(true);
        });
        selected(() -> {
            Thread.sleep(5);
            go.set(true);
            await(() -> done.get() || isPausing(other));
            heldUp.set(!done.get());
            poke.accept(other);
        });
        other.join();
        return heldUp.get();
    }

    private Thread startWaiting(Step wait) throws InterruptedException {
        Thread thread = start(wait);
        await(() -> isWaiting(thread));
        return thread;
    }

    private Thread start(Step step) {
        Thread thread = threads.newThread(() -> {
            try {
                step.run();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
        thread.start();
        return thread;
    }

    private void report(String claim, boolean holds) {
        System.out.println((holds ? "yes " : "NO ") + kind + " " + claim);
    }

    private static void settle() {
        new Semaphore(0).release();
    }

    private static boolean isWaiting(Thread thread) {
        Thread.State state = thread.getState();
        // Not for a class to load, or for the agent's own tables.
        return state != Thread.State.RUNNABLE
                && state != Thread.State.NEW
                && Arrays.stream(thread.getStackTrace())
                        .map(StackTraceElement::getClassName)
                        .noneMatch(name -> name.contains("Rocprofsys") || name.contains("ClassLoader"))
                && thread.getState() == state;
    }

    private static boolean isSeenPausing(Thread thread) throws InterruptedException {
        return isSeenPausing(thread, () -> !thread.isAlive());
    }

    private static boolean isSeenPausing(Thread thread, BooleanSupplier done) throws InterruptedException {
        await(() -> done.getAsBoolean() || isPausing(thread));
        boolean seen = !done.getAsBoolean();
        await(done);
        return seen;
    }

    private static boolean isPausing(Thread thread) {
        return Arrays.stream(thread.getStackTrace())
                .anyMatch(frame -> frame.getClassName().endsWith(".Pause"));
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(1);
        }
    }
}
