package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.bridge.PoolEvents;
import dev.rocprofsys.agent.internals.PrivateField;
import dev.rocprofsys.agent.task.Runs;
import dev.rocprofsys.agent.task.Submissions;
import dev.rocprofsys.agent.task.Tasks;
import dev.rocprofsys.agent.throttle.Throttle;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** Thread pools, and executors that start a thread for each task. */
public final class PoolProbe extends PoolEvents {
    private static final String BOUND_FUTURE = "java.util.concurrent.ThreadPerTaskExecutor$ThreadBoundFuture";

    private final Submissions submissions;
    private final Runs runs;
    private final Throttle tasksWithThreads;

    public PoolProbe(Tasks tasks, Throttle tasksWithThreads) {
        this.submissions = tasks.submissions;
        this.runs = tasks.runs;
        this.tasksWithThreads = tasksWithThreads;
    }

    @Override
    public boolean submitting(@Nullable Object task, Object pool) {
        return submissions.begin(task, pool, null);
    }

    @Override
    public void submitted(@Nullable Throwable refusal) {
        submissions.finish(refusal == null);
    }

    @Override
    public void enqueuing(Object node) {
        submissions.enqueuing(node);
    }

    @Override
    public void dequeued(Object node) {
        runs.dequeued(node);
    }

    @Override
    public void addingWorker(@Nullable Object firstTask) {
        submissions.passQueue(firstTask);
    }

    @Override
    public void addedWorker() {
        submissions.passQueue(null);
    }

    @Override
    public void workerStarting(Object pool, Object worker) {
        runs.employ(pool);
        runs.beginFirst(PrivateField.read(worker, "firstTask"));
    }

    @Override
    public void workerEnding(@Nullable Throwable uncaught) {
        runs.endFetched(uncaught);
    }

    @Override
    public void fetching() {
        runs.beginFetching();
    }

    @Override
    public void fetched(Object pool, @Nullable Object task) {
        runs.employ(pool);
        runs.endFetching(task);
    }

    /** A worker that was waiting when the agent attached fetches its first task in code that has no probe. */
    @Override
    public void executing(Object pool, Object task) {
        if (runs.employ(pool)) {
            runs.endFetching(task);
        }
    }

    @Override
    public void removed(Object pool, @Nullable Object task, boolean found) {
        if (found && task != null && !(task instanceof Future)) {
            submissions.withdraw(task, pool);
        }
    }

    @Override
    public void rejecting(Object task) {
        submissions.reject(task);
    }

    @Override
    public boolean runningRejected(Object task, Object pool) {
        return !((ThreadPoolExecutor) pool).isShutdown() && runs.beginRejected(task);
    }

    /** This policy takes the head of the queue behind the pool's back. */
    @Override
    public void discardingOldest(Object pool) {
        ThreadPoolExecutor executor = (ThreadPoolExecutor) pool;
        submissions.finish(false);
        removed(pool, executor.getQueue().peek(), !executor.isShutdown());
    }

    @Override
    public boolean makingThread(Object task, Object executor) {
        return submissions.begin(task, executor, tasksWithThreads);
    }

    @Override
    public void madeThread(@Nullable Thread thread) {
        submissions.finishWith(thread);
    }

    @Override
    public boolean runningAlone(Object task) {
        return (!(task instanceof FutureTask) || task.getClass().getName().equals(BOUND_FUTURE)) && runs.begin(task);
    }

    @Override
    public void ran(@Nullable Throwable failure) {
        runs.end(failure);
    }

    @Override
    public void failing(Object future, @Nullable Throwable failure) {
        if (failure != null) {
            runs.failed(future, failure);
        }
    }
}
