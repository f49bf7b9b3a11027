package dev.rocprofsys.agent.probe;

import static dev.rocprofsys.agent.weave.Operand.NOTHING;
import static dev.rocprofsys.agent.weave.Operand.THIS;
import static dev.rocprofsys.agent.weave.Operand.argument;

import dev.rocprofsys.agent.spark.Spark;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.agent.weave.Probe;
import org.jspecify.annotations.Nullable;

/** Spark's scheduler and executors. A listener would have to be one of Spark's classes, and would hear of events late. */
public final class SparkProbe extends Probe {
    // One class of hook serves all sites, since every program loads it at its start.
    private static final int EVENT = 0;
    private static final int LAUNCH = 1;
    private static final int TASK = 2;
    private static final int TASK_BODY = 3;

    private final Threads threads;
    private @Nullable Spark tracer;

    public SparkProbe(Threads threads) {
        super("Spark", threads.buffers().losses());
        this.threads = threads;
        before("org/apache/spark/scheduler/LiveListenerBus.post(", argument(0), NOTHING, new At(EVENT));
        around("org/apache/spark/scheduler/TaskSetManager.prepareLaunchingTask(", NOTHING, NOTHING, new At(LAUNCH));
        around("org/apache/spark/executor/Executor$TaskRunner.run(", THIS, NOTHING, new At(TASK));
        around("org/apache/spark/scheduler/Task.run(", NOTHING, NOTHING, new At(TASK_BODY));
    }

    private synchronized Spark spark() {
        if (tracer == null) {
            tracer = new Spark(threads);
        }
        return tracer;
    }

    private final class At extends ProbeHook {
        private final int site;

        At(int site) {
            this.site = site;
        }

        @Override
        public long enter(Object subject, Object unused) {
            if (site == EVENT) {
                spark().driver.posted(subject);
            } else if (site == TASK) {
                spark().executor.begin(subject);
            }
            return 1;
        }

        @Override
        public void exit(
                long token, Object subject, Object unused, @Nullable Object result, @Nullable Throwable thrown) {
            if (site == LAUNCH && result != null) {
                spark().driver.launching(result);
            } else if (site == TASK) {
                spark().executor.end();
            } else if (site == TASK_BODY && thrown != null) {
                spark().executor.failed(thrown);
            }
        }
    }
}
