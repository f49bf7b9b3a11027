package dev.rocprofsys.agent.bridge;

import dev.rocprofsys.agent.site.After;
import dev.rocprofsys.agent.site.Before;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** The JDK's thread pools, Tomcat's copy of them, and executors that start a thread for each task. */
public abstract class PoolEvents extends Hook {
    private static final String CONCURRENT = "java/util/concurrent/";
    private static final String JDK = CONCURRENT + "ThreadPoolExecutor";
    private static final String TOMCAT = "org/apache/tomcat/util/threads/ThreadPoolExecutor";
    private static final String SCHEDULED = CONCURRENT + "ScheduledThreadPoolExecutor.";
    private static final String PER_TASK = CONCURRENT + "ThreadPerTaskExecutor";

    /** The optional site is what futures use where the common pool has one thread. */
    @Before(
            value = {
                JDK + ".execute(",
                TOMCAT + ".execute(Ljava/lang/Runnable;)",
                SCHEDULED + "delayedExecute(",
                SCHEDULED + "reExecutePeriodic("
            },
            optional = CONCURRENT + "CompletableFuture$ThreadPerTaskExecutor.execute(")
    public abstract boolean submitting(@Advice.Argument(0) @Nullable Object task, @Advice.This Object pool);

    @After(of = "submitting")
    public abstract void submitted(@Advice.Thrown @Nullable Throwable refusal);

    /** Both run under the queue's lock. The node stands for one submission, even of a task that is queued many times. */
    @Before(CONCURRENT + "LinkedBlockingQueue.enqueue(")
    public abstract void enqueuing(@Advice.Argument(0) Object node);

    @After(CONCURRENT + "LinkedBlockingQueue.dequeue(")
    public abstract void dequeued(@Advice.FieldValue("head") Object node);

    /** The first task, if there is one, passes the queue. */
    @Before({JDK + ".addWorker(", TOMCAT + ".addWorker("})
    public abstract void addingWorker(@Advice.Argument(0) @Nullable Object firstTask);

    @After(of = "addingWorker")
    public abstract void addedWorker();

    @Before({JDK + ".runWorker(", TOMCAT + ".runWorker("})
    public abstract void workerStarting(@Advice.This Object pool, @Advice.Argument(0) Object worker);

    @After(of = "workerStarting")
    public abstract void workerEnding(@Advice.Thrown @Nullable Throwable uncaught);

    /** A task lasts from one fetch to the next, which needs no change inside the loop and no frame on its stack. */
    @Before({JDK + ".getTask(", TOMCAT + ".getTask("})
    public abstract void fetching();

    @After(of = "fetching")
    public abstract void fetched(@Advice.This Object pool, @Advice.Return @Nullable Object task);

    @Before({JDK + ".beforeExecute(", TOMCAT + ".beforeExecute("})
    public abstract void executing(@Advice.This Object pool, @Advice.Argument(1) Object task);

    @After({JDK + ".remove(", TOMCAT + ".remove("})
    public abstract void removed(
            @Advice.This Object pool, @Advice.Argument(0) @Nullable Object task, @Advice.Return boolean found);

    /** Tomcat queues a rejected task after all, so there only an exception means a refusal. */
    @Before(JDK + ".reject(")
    public abstract void rejecting(@Advice.Argument(0) Object task);

    @Before(JDK + "$CallerRunsPolicy.rejectedExecution(")
    public abstract boolean runningRejected(@Advice.Argument(0) Object task, @Advice.Argument(1) Object pool);

    @Before(JDK + "$DiscardOldestPolicy.rejectedExecution(")
    public abstract void discardingOldest(@Advice.Argument(1) Object pool);

    /** Each way of submitting passes here, with the object that the new thread will run. */
    @Before(value = PER_TASK + ".newThread(", since = 21)
    public abstract boolean makingThread(@Advice.Argument(0) Object task, @Advice.This Object executor);

    @After(of = "makingThread")
    public abstract void madeThread(@Advice.Return @Nullable Thread thread);

    /** On JDK 21, that executor's future has no {@code run} of its own. */
    @Before(
            value = {PER_TASK + "$TaskRunner.run(", CONCURRENT + "FutureTask.run("},
            since = 21)
    public abstract boolean runningAlone(@Advice.This Object task);

    @After(of = {"runningAlone", "runningRejected"})
    public abstract void ran(@Advice.Thrown @Nullable Throwable failure);

    /** A future keeps the exception of its task from the executor. */
    @Before({CONCURRENT + "FutureTask.setException(", CONCURRENT + "ForkJoinTask.trySetThrown("})
    public abstract void failing(@Advice.This Object future, @Advice.Argument(0) @Nullable Throwable failure);
}
