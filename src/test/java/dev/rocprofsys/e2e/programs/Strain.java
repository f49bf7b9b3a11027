package dev.rocprofsys.e2e.programs;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Takes one of the JVM's resources to its limit, and then records a region named {@code recovered}. */
@SuppressWarnings({
    "FutureReturnValueIgnored",
    "UnnecessaryLambda",
    "ModifiedButNotUsed",
    "ThreadPriorityCheck",
    "InfiniteRecursion"
})
public final class Strain {
    private static final String[] RARE_CLASSES = """
            java.util.concurrent.ThreadLocalRandom java.util.concurrent.Phaser java.util.concurrent.CompletableFuture \
            java.util.concurrent.ForkJoinPool java.util.concurrent.ScheduledThreadPoolExecutor java.util.logging.Level \
            java.util.concurrent.ConcurrentSkipListMap java.util.stream.Nodes java.lang.ProcessImpl java.sql.Date""".split(" ");

    private static final Runnable NOTHING = () -> {};

    private Strain() {}

    public static void main(String[] args) throws Exception {
        Strain.class.getDeclaredMethod(args[0], int.class).invoke(null, Integer.parseInt(args[1]));
        // After a full heap, the drain leaves the application some time to itself.
        for (long link = 0; link == 0; Thread.sleep(10)) {
            link = Profiler.handOff();
        }
        Profiler.region("recovered").close();
        System.out.println("done");
    }

    static void classLoading(int threads) throws Exception {
        CyclicBarrier start = new CyclicBarrier(threads);
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        List<Future<?>> results = new ArrayList<>();
        for (int thread = 0; thread < threads; thread++) {
            int first = thread;
            results.add(pool.submit(() -> {
                start.await();
                for (int i = 0; i < RARE_CLASSES.length; i++) {
                    Class.forName(RARE_CLASSES[(first + i) % RARE_CLASSES.length]);
                }
                return null;
            }));
        }
        pool.shutdown();
        for (Future<?> result : results) {
            result.get();
        }
    }

    static void stack(int times) {
        // An initialiser that overflows would break its class for good, also without the agent.
        new FutureTask<>(NOTHING, null).run();
        for (int i = 0; i < times; i++) {
            descend();
        }
    }

    /** On its way back up from the overflow, it loads a class and starts a task at each depth until that works. */
    private static void descend() {
        try (Region region = Profiler.region("deep")) {
            descend();
        } catch (StackOverflowError e) {
            new FutureTask<>(NOTHING, null).run();
            new LoadedNearTheLimit().touch();
        }
    }

    private static final class LoadedNearTheLimit {
        void touch() {
            Profiler.mark("near the limit");
        }
    }

    static void heap(int times) throws InterruptedException {
        for (int i = 0; i < times; i++) {
            // Linking these calls would need the heap.
            List<long[]> hoard = new ArrayList<>();
            hoard.clear();
            Thread.sleep(1);
            try {
                while (true) {
                    try (Region region = Profiler.region("hoard")) {
                        hoard.add(new long[128]);
                    }
                }
            } catch (OutOfMemoryError e) {
                Thread.sleep(300);
                hoard.clear();
            }
        }
    }

    static void tasks(int count) throws InterruptedException {
        ExecutorService pool = new ThreadPoolExecutor(
                1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(64), new ThreadPoolExecutor.DiscardPolicy());
        for (int i = 0; i < count; i++) {
            byte[] ballast = new byte[256];
            Future<?> task = pool.submit(() -> ballast.length);
            if (i % 2 == 0) {
                task.cancel(false);
            }
        }
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.MINUTES);
    }

    static void virtualThreads(int count) throws Exception {
        ExecutorService virtual = (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        ExecutorService pool = Executors.newFixedThreadPool(2);
        Semaphore room = new Semaphore(2_000);
        CountDownLatch left = new CountDownLatch(count);
        for (int i = 0; i < count; i++) {
            room.acquire();
            virtual.submit(() -> {
                Thread.sleep(1);
                Thread.yield();
                pool.submit(left::countDown).get();
                room.release();
                return null;
            });
            if (i % (count / 10) == 0) {
                System.gc();
            }
        }
        left.await();
        pool.shutdown();
    }
}
