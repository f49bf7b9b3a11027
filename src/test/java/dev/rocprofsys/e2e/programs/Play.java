package dev.rocprofsys.e2e.programs;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Runs each public method without parameters in a region of its name. */
public final class Play {
    static final Thread MAIN = Thread.currentThread();

    interface Step {
        void run() throws Exception;
    }

    private Play() {}

    public static void main(String[] args) throws Exception {
        Method[] methods = Class.forName(args[0]).getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparing(Method::getName));
        for (Method method : methods) {
            if (Modifier.isPublic(method.getModifiers()) && method.getParameterCount() == 0) {
                try (Region scenario = Profiler.region("scenario", method.getName())) {
                    method.invoke(null);
                } catch (ReflectiveOperationException e) {
                    e.printStackTrace();
                    System.exit(1);
                }
            }
        }
    }

    static Runnable marking(String mark) {
        return () -> Profiler.mark(mark);
    }

    static String marked(String mark) {
        Profiler.mark(mark);
        return mark;
    }

    /** Sets the mark once the main thread waits without a timeout. */
    static String awaited(String mark) {
        untilBlocked(MAIN);
        return marked(mark);
    }

    static Runnable unchecked(Step step) {
        return () -> {
            try {
                step.run();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        };
    }

    static void expect(Class<? extends Exception> type, Callable<?> call) throws Exception {
        try {
            call.call();
        } catch (Exception e) {
            if (type.isInstance(e)) {
                return;
            }
            throw e;
        }
        throw new AssertionError("No " + type);
    }

    static Thread start(String name, Step step) {
        Thread thread = new Thread(unchecked(step), name);
        thread.start();
        return thread;
    }

    static void until(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            LockSupport.parkNanos(1_000_000);
        }
    }

    static void untilBlocked(Thread... threads) {
        for (Thread thread : threads) {
            until(() -> thread.getState() == Thread.State.WAITING);
        }
    }

    static void untilEnded(Thread... threads) {
        for (Thread thread : threads) {
            until(() -> !thread.isAlive());
        }
    }

    /** Keeps one of the pool's workers busy until the result is released. */
    static Semaphore occupy(ExecutorService pool) {
        Semaphore gate = new Semaphore(0);
        pool.execute(gate::acquireUninterruptibly);
        until(gate::hasQueuedThreads);
        return gate;
    }

    static void finish(ExecutorService pool) throws InterruptedException {
        pool.shutdown();
        if (!pool.awaitTermination(1, TimeUnit.MINUTES)) {
            throw new AssertionError(pool + " is still busy");
        }
    }
}
