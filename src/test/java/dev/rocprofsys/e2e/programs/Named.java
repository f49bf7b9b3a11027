package dev.rocprofsys.e2e.programs;

import static dev.rocprofsys.e2e.programs.Play.finish;

import dev.rocprofsys.api.Profiler;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.function.Supplier;

@SuppressWarnings("FutureReturnValueIgnored")
public final class Named {
    private Named() {}

    static final class Job implements Runnable {
        @Override
        public void run() {}

        int size() {
            return 1;
        }

        static long twice(int value) {
            return 2L * value;
        }
    }

    /** Loaded a second time, as a web application would be. */
    public static final class Plugin implements Supplier<Runnable> {
        @Override
        @SuppressWarnings("UnnecessaryMethodReference")
        public Runnable get() {
            Runnable job = new Job();
            return job::run;
        }
    }

    public static void ofClass() throws Exception {
        run(new Job());
    }

    public static void ofLambda() throws Exception {
        run(() -> {});
    }

    public static void ofFutureTask() throws Exception {
        run(new FutureTask<>(new Job(), "result"));
    }

    public static void ofForwarder() throws Exception {
        run(new Plugin().get());
    }

    record Timed(Runnable delegate) implements Runnable {
        @Override
        public void run() {
            delegate.run();
        }
    }

    record Download(Runnable onDone) implements Runnable {
        @Override
        public void run() {
            onDone.run();
        }
    }

    /** As Spring's asynchronous and scheduled methods are run. */
    record Invocation(Object target, Method method) implements Callable<Object> {
        @Override
        public Object call() throws ReflectiveOperationException {
            return method.invoke(target);
        }
    }

    public static void ofWrapper() throws Exception {
        run(new Timed(new Timed(new Job())));
    }

    public static void ofDecorator() throws Exception {
        run(decorate(new Job()));
    }

    public static void ofHeldMethod() throws Exception {
        run(new FutureTask<>(new Invocation(new Job(), Job.class.getDeclaredMethod("size"))));
    }

    public static void ofJobWithCallback() throws Exception {
        run(new Download(new Job()));
    }

    private static Runnable decorate(Runnable task) {
        return () -> {
            Thread.onSpinWait();
            task.run();
        };
    }

    public static void ofBoundReference() throws Exception {
        run(new Job()::size);
    }

    public static void ofConstructor() throws Exception {
        run(Job::new);
    }

    public static void ofUnboundReference() {
        apply(Job::size, new Job());
    }

    public static void ofBoxingReference() {
        apply(Job::twice, 21);
    }

    public static void unloading() throws Exception {
        WeakReference<ClassLoader> loader = runPlugin();
        // While it starts, the agent may hold all loaded classes for some milliseconds.
        for (int i = 0; i < 200 && !loader.refersTo(null); i++) {
            System.gc();
            Thread.sleep(25);
        }
        Profiler.mark(loader.refersTo(null) ? "unloaded" : "still loaded");
    }

    private static WeakReference<ClassLoader> runPlugin() throws Exception {
        URL classes = Named.class.getProtectionDomain().getCodeSource().getLocation();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {classes}, null)) {
            Supplier<?> plugin = (Supplier<?>)
                    loader.loadClass(Plugin.class.getName()).getConstructor().newInstance();
            run((Runnable) plugin.get());
            return new WeakReference<>(loader);
        }
    }

    private static void run(Runnable task) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        pool.submit(task);
        finish(pool);
    }

    private static <T> void apply(Function<T, ?> function, T value) {
        CompletableFuture<T> source = new CompletableFuture<>();
        source.thenApply(function);
        source.complete(value);
    }
}
