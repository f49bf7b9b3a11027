package dev.rocprofsys.e2e.programs;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Two virtual threads deadlock. The arguments are how many short threads come first, how many idle ones stay beside them,
 * and for how many milliseconds they are blocked before the program says so.
 */
public final class VirtualHangs {
    private static final CountDownLatch HOLDING = new CountDownLatch(2);

    private VirtualHangs() {}

    @SuppressWarnings("FutureReturnValueIgnored")
    public static void main(String[] args) throws Exception {
        ExecutorService executor = (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        ReentrantLock first = new ReentrantLock();
        ReentrantLock second = new ReentrantLock();
        for (int i = Integer.parseInt(args[0]); i > 0; i--) {
            executor.execute(() -> {});
        }
        for (int i = Integer.parseInt(args[1]); i > 0; i--) {
            executor.execute(Play.unchecked(() -> Thread.sleep(Long.MAX_VALUE)));
        }
        executor.execute(Play.unchecked(() -> take(first, second)));
        AnyThread.start(true, "", () -> take(second, first));
        Play.until(() -> first.hasQueuedThreads() && second.hasQueuedThreads());
        Thread.sleep(Long.parseLong(args[2]));
        System.out.println("hanging");
        Thread.sleep(Long.MAX_VALUE);
    }

    @SuppressWarnings("LockNotBeforeTry") // It never gets as far as to unlock.
    private static void take(Lock one, Lock other) throws InterruptedException {
        one.lock();
        HOLDING.countDown();
        HOLDING.await();
        other.lock();
    }
}
