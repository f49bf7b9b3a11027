package dev.rocprofsys.agent.bridge;

import dev.rocprofsys.agent.site.After;
import dev.rocprofsys.agent.site.Before;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Spark's scheduler and executors. A listener would have to be one of Spark's classes, and would hear of events late. */
public abstract class SparkEvents extends Hook {
    private static final String SCHEDULER = "org/apache/spark/scheduler/";

    @Before(SCHEDULER + "LiveListenerBus.post(")
    public abstract void posting(@Advice.Argument(0) Object event);

    @After(SCHEDULER + "TaskSetManager.prepareLaunchingTask(")
    public abstract void launching(@Advice.Return @Nullable Object description);

    @Before("org/apache/spark/executor/Executor$TaskRunner.run(")
    public abstract void running(@Advice.This Object runner);

    @After(of = "running")
    public abstract void ran();

    /** The runner keeps the task's exception to itself. */
    @After(SCHEDULER + "Task.run(")
    public abstract void bodyEnded(@Advice.Thrown @Nullable Throwable failure);
}
