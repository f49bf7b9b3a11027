package dev.rocprofsys.benchmarks.micro;

import dev.rocprofsys.benchmarks.programs.HeldPool;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** One empty task through a {@link ThreadPoolExecutor}: its submission and its run. */
@State(Scope.Benchmark)
public class ExecutorTasks {
    /** Large enough to hide the cost of waking the worker. */
    private static final int BATCH = 2_000;

    private final HeldPool pool = new HeldPool(BATCH + 1);

    /** OpenTelemetry's agent hands nothing over unless the submitter has a context. */
    @State(Scope.Thread)
    public static class Request {
        private static final ContextKey<String> KEY = ContextKey.named("request");

        private final Context context = Context.root().with(KEY, "benchmark");

        @Setup
        public void checkThatItTravels(ExecutorTasks tasks) throws InterruptedException {
            AtomicBoolean arrived = new AtomicBoolean();
            Runnable check = () -> arrived.set(Context.current().get(KEY) != null);
            tasks.pool.runBatch(
                    executor -> context.wrap(() -> executor.execute(check)).run());
            if (!arrived.get()) {
                throw new IllegalStateException("the context did not reach the worker");
            }
        }
    }

    private static final class Task implements Runnable {
        @Override
        public void run() {}
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public void plain(Turns turns, Blackhole blackhole) throws InterruptedException {
        if (turns.floor) {
            for (int i = 0; i < BATCH; i++) {
                Turns.readClockTwice(blackhole);
            }
        } else {
            pool.runBatch(ExecutorTasks::submitBatch);
        }
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public void withContext(Turns turns, Request request, Blackhole blackhole) throws InterruptedException {
        try (var current = request.context.makeCurrent()) {
            plain(turns, blackhole);
        }
    }

    @TearDown
    public void shutDown() {
        pool.shutDown();
    }

    private static void submitBatch(Executor executor) {
        for (int i = 0; i < BATCH; i++) {
            executor.execute(new Task());
        }
    }
}
