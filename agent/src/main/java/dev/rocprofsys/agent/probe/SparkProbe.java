package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.bridge.SparkEvents;
import dev.rocprofsys.agent.spark.Spark;
import dev.rocprofsys.agent.thread.Threads;
import org.jspecify.annotations.Nullable;

/** Spark. Its tracer loads with the first event. */
public final class SparkProbe extends SparkEvents {
    private final Threads threads;
    private @Nullable Spark tracer;

    public SparkProbe(Threads threads) {
        this.threads = threads;
    }

    @Override
    public void posting(Object event) {
        spark().driver.posted(event);
    }

    @Override
    public void launching(@Nullable Object description) {
        if (description != null) {
            spark().driver.launching(description);
        }
    }

    @Override
    public void running(Object runner) {
        spark().executor.begin(runner);
    }

    @Override
    public void ran() {
        spark().executor.end();
    }

    @Override
    public void bodyEnded(@Nullable Throwable failure) {
        if (failure != null) {
            spark().executor.failed(failure);
        }
    }

    private synchronized Spark spark() {
        if (tracer == null) {
            tracer = new Spark(threads);
        }
        return tracer;
    }
}
