package dev.rocprofsys.e2e.programs;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Waits whose truth is in the trace. Each release is a region with an id, and each wait is a region with the id of the
 * release that ended it, or 0. Stray unparks and interrupts are in regions of noise.
 */
public final class WaitStorm {
    public static final int ROUNDS = 12;
    private static final long PATIENT_MILLIS = 60_000;
    private static final AtomicLong RELEASES = new AtomicLong();

    private final String name;
    private final Gate gate;
    private final boolean virtual;
    private final AtomicInteger passed = new AtomicInteger();
    private volatile long lastRelease;

    private WaitStorm(String name, boolean virtual) {
        this.name = name;
        this.gate = Gate.ALL.get(name).get();
        this.virtual = virtual;
    }

    /** All kinds of gate at once, every other round with virtual threads. */
    public static void gates() throws Exception {
        List<Thread> drivers = new ArrayList<>();
        for (String name : Gate.ALL.keySet()) {
            drivers.add(Play.start("driver", () -> {
                for (int round = 0; round < ROUNDS; round++) {
                    new WaitStorm(name, round % 2 == 1).playRound();
                }
            }));
        }
        for (Thread driver : drivers) {
            driver.join();
        }
    }

    /** Threads take an unfair lock from under each other's noses, and some give up. */
    public static void barging() throws Exception {
        ReentrantLock lock = new ReentrantLock();
        AnyThread.runOn(5, false, "barger", () -> {
            for (int i = 0; i < 150; i++) {
                if (lock.tryLock(ThreadLocalRandom.current().nextInt(1, 8), TimeUnit.MILLISECONDS)) {
                    LockSupport.parkNanos(ThreadLocalRandom.current().nextInt(1_000_000));
                    try (Region release = Profiler.region("release")) {
                        lock.unlock();
                    }
                }
                LockSupport.parkNanos(ThreadLocalRandom.current().nextInt(2) * 500_000L);
            }
        });
    }

    /** The first park only uses up the permit, and the second runs out of time. */
    public static void earlyUnpark() throws Exception {
        Thread main = Thread.currentThread();
        for (int i = 0; i < 20; i++) {
            Thread waker = Play.start("early waker", () -> LockSupport.unpark(main));
            waker.join();
            try (Region parks = Profiler.region("parks")) {
                LockSupport.parkNanos(5_000_000);
                LockSupport.parkNanos(5_000_000);
            }
        }
    }

    /** The signal comes at once, but the waiter gets its lock back much later. */
    @SuppressWarnings({"WaitNotInLoop", "LockNotBeforeTry"})
    public static void earlySignal() throws Exception {
        ReentrantLock lock = new ReentrantLock();
        var condition = lock.newCondition();
        for (int i = 0; i < 20; i++) {
            lock.lock();
            Thread signaller = Play.start("signaller", () -> {
                lock.lock();
                condition.signal();
                Thread.sleep(3);
                lock.unlock();
            });
            Play.until(lock::hasQueuedThreads);
            condition.await();
            lock.unlock();
            signaller.join();
        }
    }

    /** Those that give up stand first in line, where leaving makes them unpark the next. */
    private void playRound() throws Exception {
        Thread interrupted = startWaiter(PATIENT_MILLIS);
        Thread impatient = startWaiter(15);
        List<Thread> waiters = new ArrayList<>();
        for (int i = 0; i < Gate.WAITERS; i++) {
            waiters.add(startWaiter(PATIENT_MILLIS));
        }
        try (Region noise = Profiler.region("noise")) {
            interrupted.interrupt();
            waiters.forEach(LockSupport::unpark);
        }
        interrupted.join();
        impatient.join();
        for (int i = 0; i < (gate.passage() == Gate.Passage.ONE ? Gate.WAITERS : 1); i++) {
            int before = i;
            release();
            Play.until(() -> passed.get() > before);
        }
        for (Thread waiter : waiters) {
            waiter.join();
        }
    }

    private Thread startWaiter(long millis) throws Exception {
        Thread waiter = AnyThread.start(virtual, "waiter", () -> {
            boolean passes;
            try (Region wait = Profiler.region("wait").annotate("gate", name)) {
                passes = gate.await(millis);
                wait.annotate("cause", passes ? lastRelease : 0);
            }
            if (passes && gate.passage() == Gate.Passage.IN_TURN) {
                release();
            }
            passed.addAndGet(passes ? 1 : 0);
        });
        Play.until(() -> waiter.getState() == Thread.State.TIMED_WAITING || !waiter.isAlive());
        return waiter;
    }

    private void release() throws InterruptedException {
        Thread.sleep(5);
        lastRelease = RELEASES.incrementAndGet();
        try (Region release = Profiler.region("release").annotate("id", lastRelease)) {
            gate.release().run();
        }
    }
}
