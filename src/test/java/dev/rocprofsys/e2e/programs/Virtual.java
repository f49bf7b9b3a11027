package dev.rocprofsys.e2e.programs;

import static dev.rocprofsys.e2e.programs.Play.MAIN;
import static dev.rocprofsys.e2e.programs.Play.awaited;
import static dev.rocprofsys.e2e.programs.Play.finish;
import static dev.rocprofsys.e2e.programs.Play.marked;
import static dev.rocprofsys.e2e.programs.Play.marking;
import static dev.rocprofsys.e2e.programs.Play.unchecked;
import static dev.rocprofsys.e2e.programs.Play.until;
import static dev.rocprofsys.e2e.programs.Play.untilBlocked;
import static dev.rocprofsys.e2e.programs.Play.untilEnded;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import dev.rocprofsys.e2e.programs.Play.Step;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;

/** Uses reflection, since it is compiled for Java 17. */
@SuppressWarnings("FutureReturnValueIgnored")
public final class Virtual {
    private Virtual() {}

    public static void unmounts() throws Exception {
        Thread[] threads = new Thread[50];
        for (int i = 0; i < threads.length; i++) {
            long id = i;
            threads[i] = startVirtual(() -> {
                try (Region outer = Profiler.region("outer").annotate("id", id)) {
                    Thread.sleep(2);
                    try (Region inner = Profiler.region("inner").annotate("id", id)) {
                        Thread.sleep(2);
                    }
                }
            });
        }
        untilEnded(threads);
    }

    public static void join() throws Exception {
        startVirtual(() -> awaited("join")).join();
    }

    public static void timedJoin() throws Exception {
        startVirtual(() -> {
                    until(() -> MAIN.getState() == Thread.State.TIMED_WAITING);
                    Profiler.mark("timedJoin");
                })
                .join(60_000, 1);
    }

    public static void latch() throws Exception {
        CountDownLatch latch = new CountDownLatch(1);
        Thread waiter = startVirtual(latch::await);
        untilBlocked(waiter);
        untilEnded(startVirtual(latch::countDown), waiter);
    }

    public static void socket() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            server.setSoTimeout(20);
            untilEnded(startVirtual(() -> Play.expect(SocketTimeoutException.class, server::accept)));
        }
    }

    public static void perTask() throws Exception {
        ThreadFactory platform = Thread::new;
        for (ThreadFactory factory : List.of(virtualThreads("request-"), platform)) {
            ExecutorService pool = (ExecutorService) Executors.class
                    .getMethod("newThreadPerTaskExecutor", ThreadFactory.class)
                    .invoke(null, factory);
            Callable<String> call = () -> marked("call");
            pool.execute(marking("run"));
            pool.submit(call);
            pool.invokeAll(List.of(call, call));
            pool.invokeAny(List.of(call));
            finish(pool);
        }
    }

    public static void pooled() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1, virtualThreads("pooled-"));
        pool.execute(marking("pooled"));
        finish(pool);
    }

    private static Thread startVirtual(Step step) throws Exception {
        return (Thread)
                Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, unchecked(step));
    }

    private static ThreadFactory virtualThreads(String prefix) throws Exception {
        Class<?> type = Class.forName("java.lang.Thread$Builder");
        Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
        type.getMethod("name", String.class, long.class).invoke(builder, prefix, 0);
        return (ThreadFactory) type.getMethod("factory").invoke(builder);
    }
}
