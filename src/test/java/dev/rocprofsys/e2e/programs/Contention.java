package dev.rocprofsys.e2e.programs;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;

/** Makes one thread wait for a monitor that the caller holds. */
public final class Contention {
    /** The hold goes by ticks as the agent's looks do, so a stall of the machine lengthens it. */
    private static final int HOLD_TICKS = 50;

    private static final long TICK_NANOS = 5_000_000;

    private static final Contention LOCK = new Contention();

    private Contention() {}

    public static void main(String[] args) {
        between("waiter");
    }

    /** The waiter is inside a region of its own name all the while. */
    public static void between(String waiter) {
        between(Thread::new, waiter);
    }

    public static void between(ThreadFactory threads, String name) {
        Thread waiter = threads.newThread(() -> {
            try (Region region = Profiler.region(name)) {
                synchronized (LOCK) {
                    Profiler.mark("entered");
                }
            }
        });
        waiter.setName(name);
        synchronized (LOCK) {
            waiter.start();
            while (!isBlockedHere(waiter)) {
                LockSupport.parkNanos(1_000_000);
            }
            for (int tick = 0; tick < HOLD_TICKS; tick++) {
                for (long start = System.nanoTime(); System.nanoTime() - start < TICK_NANOS; ) {
                    LockSupport.parkNanos(TICK_NANOS);
                }
            }
        }
        while (waiter.isAlive()) {
            LockSupport.parkNanos(1_000_000);
        }
    }

    private static boolean isBlockedHere(Thread thread) {
        StackTraceElement[] stack = thread.getStackTrace();
        return thread.getState() == Thread.State.BLOCKED
                && stack.length > 0
                && stack[0].getClassName().equals(Contention.class.getName());
    }
}
