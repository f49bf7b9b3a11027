package dev.rocprofsys.agent.bridge;

import dev.rocprofsys.agent.site.After;
import dev.rocprofsys.agent.site.Before;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Fork-join pools and the parallel operations on them. They also run executors' tasks, inside adapters. */
public abstract class ForkJoinEvents extends Hook {
    private static final String TASK = "java/util/concurrent/ForkJoinTask.";
    private static final String POOL = "java/util/concurrent/ForkJoinPool.";

    /** Its siblings {@code parallelSetAll} and {@code parallelPrefix} always use a stream or a task. */
    @Before("java/util/Arrays.parallelSort(")
    public abstract boolean sorting(@Advice.Argument(0) @Nullable Object array);

    /** A call that returns when its tasks are done. Without a pool, they go to the current one. */
    @Before(POOL + "invoke(")
    public abstract boolean invoking(@Advice.Argument(0) @Nullable Object task, @Advice.This @Nullable Object pool);

    @Before({TASK + "invoke(", TASK + "quietlyInvoke("})
    public final boolean invokingItself(@Advice.This Object task) {
        return invoking(task, null);
    }

    @Before(TASK + "invokeAll(Ljava/util/concurrent/ForkJoinTask;")
    public final boolean invokingTwo(@Advice.Argument(0) @Nullable Object first) {
        return invoking(first, null);
    }

    @Before({TASK + "invokeAll([", TASK + "invokeAll(Ljava/util/Collection;"})
    public final boolean invokingMany() {
        return invoking(null, null);
    }

    @After(of = {"sorting", "invoking", "invokingItself", "invokingTwo", "invokingMany"})
    public abstract void leavingRegion();

    /** A call that queues a task, and returns at once. */
    @Before(POOL + "externalSubmit(")
    public abstract boolean pushing(@Advice.Argument(0) @Nullable Object task, @Advice.This @Nullable Object pool);

    @Before(value = POOL + "poolSubmit(", since = 19)
    public final boolean submitting(@Advice.Argument(1) @Nullable Object task, @Advice.This Object pool) {
        return pushing(task, pool);
    }

    @Before(TASK + "fork(")
    public final boolean forking(@Advice.This Object task) {
        return pushing(task, null);
    }

    /** Called for a first run, for each periodic one, and to clean up after a cancellation. */
    @Before(value = "java/util/concurrent/DelayScheduler.pend(", since = 25)
    public abstract boolean scheduling(@Advice.Argument(0) Object task);

    @After(of = {"pushing", "submitting", "forking", "scheduling"})
    public abstract void pushed(@Advice.Thrown @Nullable Throwable refusal);

    /** Returns a value other than 0, such as the time, if {@link #ran} is to be given that. */
    @Before(TASK + "doExec(")
    public abstract long running(@Advice.This Object task);

    @After(of = "running")
    public abstract void ran(@Advice.Enter long since, @Advice.This Object task);

    @Before(POOL + "awaitWork(")
    public abstract boolean idling();

    @After(of = "idling")
    public abstract void idled();
}
