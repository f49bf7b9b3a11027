package dev.rocprofsys.agent.bridge;

import dev.rocprofsys.agent.site.After;
import dev.rocprofsys.agent.site.Before;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** The executors of Jetty, Netty and Kotlin. They have queues of their own, and only they know what a task is. */
public abstract class LibraryPoolEvents extends Hook {
    private static final String JETTY = "org/eclipse/jetty/util/thread/QueuedThreadPool";
    private static final String JETTY_RESERVE = "org/eclipse/jetty/util/thread/ReservedThreadExecutor$ReservedThread.";
    private static final String NETTY = "io/netty/util/concurrent/SingleThreadEventExecutor.";
    private static final String KOTLIN = "kotlinx/coroutines/";

    @Before({JETTY + ".execute(", NETTY + "execute(Ljava/lang/Runnable;Z)"})
    public abstract boolean submitting(@Advice.Argument(0) @Nullable Object task, @Advice.This Object pool);

    @After(of = {"submitting", "scheduling", "dispatching"})
    public abstract void submitted(@Advice.Thrown @Nullable Throwable refusal);

    /** Jetty hands a task straight to a thread that it keeps in reserve, if it has one. */
    @Before(JETTY + ".tryExecute(")
    public final boolean offering(@Advice.Argument(0) @Nullable Object task, @Advice.This Object pool) {
        return submitting(task, pool);
    }

    @After(of = "offering")
    public abstract void offered(@Advice.Return boolean taken);

    @Before(KOTLIN + "scheduling/CoroutineScheduler.dispatch(")
    public abstract boolean scheduling(@Advice.Argument(0) @Nullable Object task, @Advice.This Object dispatcher);

    @Before({
        KOTLIN + "internal/LimitedDispatcher.dispatch(",
        KOTLIN + "internal/LimitedDispatcher.dispatchYield(",
        KOTLIN + "EventLoopImplBase.dispatch("
    })
    public final boolean dispatching(@Advice.Argument(1) @Nullable Object task, @Advice.This Object dispatcher) {
        return scheduling(task, dispatcher);
    }

    /** Netty's method that runs a task is static, and does not know its loop. */
    @Before({NETTY + "runAllTasks(", NETTY + "takeTask("})
    public abstract void working(@Advice.This Object loop);

    @Before(
            optional = {
                JETTY + "$Runner.idleJobPoll(",
                NETTY + "takeTask(",
                KOTLIN + "scheduling/CoroutineScheduler$Worker.park("
            })
    public abstract void idling();

    @After(of = "idling")
    public abstract void idled();

    @Before(optional = {JETTY_RESERVE + "reservedWait(", JETTY_RESERVE + "waitForTask("})
    public abstract void fetching();

    @After(of = "fetching")
    public abstract void fetched(@Advice.Return @Nullable Object task);

    @Before(JETTY + ".runJob(")
    public abstract void runningJob(@Advice.Argument(0) Object job, @Advice.This Object pool);

    @After(of = "runningJob")
    public abstract void ranJob(@Advice.Thrown @Nullable Throwable failure);

    @Before("io/netty/util/concurrent/AbstractEventExecutor.runTask(")
    public abstract boolean runningInLoop(@Advice.Argument(0) Object task);

    /** A stretch of a coroutine, from a dispatch to its next suspension. */
    @Before(KOTLIN + "DispatchedTask.run(")
    public abstract boolean resuming(@Advice.This Object task);

    @After(of = {"runningInLoop", "resuming"})
    public abstract void ran(@Advice.Thrown @Nullable Throwable failure);
}
