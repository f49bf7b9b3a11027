package dev.rocprofsys.e2e.programs;

import static dev.rocprofsys.e2e.programs.Play.expect;
import static dev.rocprofsys.e2e.programs.Play.finish;
import static dev.rocprofsys.e2e.programs.Play.marked;
import static dev.rocprofsys.e2e.programs.Play.marking;
import static dev.rocprofsys.e2e.programs.Play.occupy;
import static dev.rocprofsys.e2e.programs.Play.start;
import static dev.rocprofsys.e2e.programs.Play.until;
import static dev.rocprofsys.e2e.programs.Play.untilBlocked;
import static dev.rocprofsys.e2e.programs.Play.untilEnded;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

@SuppressWarnings("FutureReturnValueIgnored")
public final class Pools {
    private Pools() {}

    public static void kinds() throws Exception {
        ExecutorService subclass =
                new ThreadPoolExecutor(0, 1, 1, MINUTES, new LinkedBlockingQueue<>(), named("db-7")) {};
        for (ExecutorService pool : List.of(
                Executors.newFixedThreadPool(2),
                Executors.newCachedThreadPool(named("Thread-4")),
                Executors.newSingleThreadExecutor(named("single #1")),
                new ForkJoinPool(2),
                subclass)) {
            pool.execute(marking("kind"));
            pool.submit(marking("kind"));
            pool.submit(() -> marked("kind"));
            finish(pool);
        }
    }

    public static void bulk() throws Exception {
        for (ExecutorService pool : List.of(Executors.newFixedThreadPool(2), new ForkJoinPool(2))) {
            Callable<String> all = () -> marked("invokeAll");
            Callable<String> any = () -> marked("invokeAny");
            pool.invokeAll(List.of(all, all, all));
            pool.invokeAny(List.of(any, any, any));
            CompletionService<String> service = new ExecutorCompletionService<>(pool);
            service.submit(() -> marked("completion service"));
            service.take();
            finish(pool);
        }
    }

    public static void timers() throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(2);
        Profiler.mark("scheduling");
        pool.schedule(marking("delayed"), 100, MILLISECONDS).get();
        AtomicInteger runs = new AtomicInteger();
        Runnable tick = () -> {
            Profiler.mark("tick");
            if (runs.incrementAndGet() == 4) {
                throw new IllegalStateException();
            }
        };
        expect(ExecutionException.class, pool.scheduleAtFixedRate(tick, 0, 10, MILLISECONDS)::get);
        finish(pool);
    }

    public static void callerRuns() throws Exception {
        ThreadPoolExecutor pool = bounded(1, new ThreadPoolExecutor.CallerRunsPolicy());
        Semaphore gate = occupy(pool);
        Runnable task = marking("caller runs");
        submit("queued", pool, task);
        submit("refused", pool, task);
        gate.release();
        finish(pool);
    }

    public static void rejected() throws Exception {
        ThreadPoolExecutor pool = bounded(1, new ThreadPoolExecutor.AbortPolicy());
        afterMissingItsTurn("rejected", pool, task -> {
            pool.execute(() -> {});
            expect(RejectedExecutionException.class, Executors.callable(() -> pool.execute(task)));
        });
    }

    public static void removed() throws Exception {
        ThreadPoolExecutor pool = bounded(1, new ThreadPoolExecutor.AbortPolicy());
        afterMissingItsTurn("removed", pool, task -> {
            pool.execute(task);
            pool.remove(task);
        });
    }

    public static void cancelled() throws Exception {
        ThreadPoolExecutor pool = bounded(1, new ThreadPoolExecutor.AbortPolicy());
        afterMissingItsTurn("cancelled", pool, task -> pool.submit(task).cancel(false));
    }

    public static void discarded() throws Exception {
        ThreadPoolExecutor pool = bounded(1, new ThreadPoolExecutor.DiscardOldestPolicy());
        afterMissingItsTurn("discarded", pool, task -> {
            pool.execute(task);
            pool.execute(() -> {});
        });
    }

    public static void growing() throws Exception {
        ThreadPoolExecutor pool = bounded(2, new ThreadPoolExecutor.AbortPolicy());
        Semaphore gate = occupy(pool);
        Runnable task = marking("growing");
        submit("queued", pool, task);
        submit("passes the queue", pool, task);
        until(() -> pool.getCompletedTaskCount() == 2);
        gate.release();
        finish(pool);
    }

    public static void twoPools() throws Exception {
        ExecutorService slow = Executors.newSingleThreadExecutor(named("slow"));
        ExecutorService quick = Executors.newSingleThreadExecutor(named("quick"));
        Semaphore gate = occupy(slow);
        Runnable task = marking("two pools");
        slow.execute(task);
        quick.execute(task);
        finish(quick);
        gate.release();
        finish(slow);
    }

    /** The queue is so short that many submissions are refused while others of the same object run. */
    public static void manySubmitters() throws Exception {
        ThreadPoolExecutor pool = bounded(2, new ThreadPoolExecutor.CallerRunsPolicy());
        Runnable task = () -> {};
        Thread[] submitters = new Thread[4];
        Arrays.setAll(
                submitters,
                i -> start("submitter", () -> {
                    for (int n = 0; n < 2000; n++) {
                        pool.execute(task);
                    }
                }));
        untilEnded(submitters);
        finish(pool);
    }

    public static void failures() throws Exception {
        Runnable failing = () -> {
            throw new ArithmeticException("a message");
        };
        for (ExecutorService pool : List.of(Executors.newFixedThreadPool(1), new ForkJoinPool(1))) {
            pool.submit(failing);
            finish(pool);
        }
        Semaphore died = new Semaphore(0);
        Thread.setDefaultUncaughtExceptionHandler((thread, exception) -> died.release());
        ExecutorService pool = Executors.newFixedThreadPool(1);
        pool.execute(failing);
        died.acquire();
        Thread.setDefaultUncaughtExceptionHandler(null);
        finish(pool);
    }

    public static void ownQueue() throws Exception {
        BlockingQueue<Long> queue = new LinkedBlockingQueue<>();
        Thread consumer = start("consumer", () -> Profiler.takeOver(queue.take()));
        queue.put(Profiler.handOff());
        untilEnded(consumer);
    }

    public static void idle() throws Exception {
        Thread[] worker = new Thread[1];
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                1, 1, 500, MILLISECONDS, new LinkedBlockingQueue<>(), task -> worker[0] = new Thread(task, "idle"));
        pool.prestartCoreThread();
        untilBlocked(worker);
        // It leaves by itself, since on its way out of a shutdown it might wait for the pool's lock.
        pool.allowCoreThreadTimeOut(true);
        untilEnded(worker);
        finish(pool);
    }

    private interface Mishap {
        void befall(Runnable task) throws Exception;
    }

    /** Submits a task again after a submission that came to nothing. */
    private static void afterMissingItsTurn(String mark, ThreadPoolExecutor pool, Mishap mishap) throws Exception {
        Runnable task = marking(mark);
        Semaphore gate = occupy(pool);
        mishap.befall(task);
        gate.release();
        until(pool.getQueue()::isEmpty);
        submit("again", pool, task);
        finish(pool);
    }

    private static void submit(String regionName, Executor pool, Runnable task) {
        try (Region region = Profiler.region(regionName)) {
            pool.execute(task);
        }
    }

    private static ThreadPoolExecutor bounded(int maxThreads, RejectedExecutionHandler policy) {
        return new ThreadPoolExecutor(1, maxThreads, 1, MINUTES, new ArrayBlockingQueue<>(1), policy);
    }

    private static ThreadFactory named(String name) {
        return worker -> new Thread(worker, name);
    }
}
