package dev.rocprofsys.e2e.programs;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;

/** Threads that block for good, each in another way. Says so when they have been blocked for as long as asked. */
public final class Hangs {
    private Hangs() {}

    @SuppressWarnings("FutureReturnValueIgnored")
    public static void main(String[] args) throws Exception {
        ReentrantLock lock = new ReentrantLock();
        Object monitor = new Object();
        CountDownLatch holding = new CountDownLatch(2);
        Thread first = Play.start("has the lock", () -> {
            lock.lock();
            holding.countDown();
            holding.await();
            synchronized (monitor) {
                lock.unlock();
            }
        });
        Play.start("has the monitor", () -> {
            synchronized (monitor) {
                holding.countDown();
                holding.await();
                lock.lock();
            }
        });
        ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
        Socket silent = server.accept();
        Play.start("reader", () -> client.getInputStream().read());
        Play.start("acceptor", server::accept);
        Play.start("prompt", System.in::read);
        Play.start("taker", new ArrayBlockingQueue<>(1)::take);
        Play.start("sleeper", () -> Thread.sleep(Long.MAX_VALUE));
        // The JDK would shut down a "single thread executor" at the first collection, as nothing refers to it.
        Executors.newFixedThreadPool(1, task -> new Thread(task, "idle")).submit(() -> {});
        Play.until(() -> first.getState() == Thread.State.BLOCKED && lock.hasQueuedThreads());
        Thread.sleep(Long.parseLong(args[0]));
        System.out.println("hanging");
        first.join();
        silent.close();
    }
}
