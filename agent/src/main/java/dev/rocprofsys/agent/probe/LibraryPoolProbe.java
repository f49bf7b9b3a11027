package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.bridge.LibraryPoolEvents;
import dev.rocprofsys.agent.task.Runs;
import dev.rocprofsys.agent.task.Submissions;
import dev.rocprofsys.agent.task.Tasks;
import dev.rocprofsys.agent.task.ThreadTasks;
import dev.rocprofsys.agent.task.WorkingThreads;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Jetty's pool, Netty's event loops and Kotlin's dispatchers. */
public final class LibraryPoolProbe extends LibraryPoolEvents {
    private static final String NETTY_TIMER = "io.netty.util.concurrent.ScheduledFutureTask";

    private final WorkingThreads threads;
    private final Submissions submissions;
    private final Runs runs;

    public LibraryPoolProbe(WorkingThreads threads, Tasks tasks) {
        this.threads = threads;
        this.submissions = tasks.submissions;
        this.runs = tasks.runs;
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
    public void offered(boolean taken) {
        submissions.finish(taken);
    }

    /** A dispatcher also takes plain Runnables, whose runs are not seen. */
    @Override
    public boolean scheduling(@Nullable Object task, Object dispatcher) {
        String type = task == null ? "" : task.getClass().getName();
        return type.startsWith("kotlinx.coroutines.") && type.contains("Continuation") && submitting(task, dispatcher);
    }

    @Override
    public void working(Object loop) {
        runs.employ(loop);
    }

    @Override
    public void idling() {
        setFetching(true);
    }

    @Override
    public void idled() {
        setFetching(false);
    }

    @Override
    public void fetching() {
        runs.beginFetching();
    }

    @Override
    public void fetched(@Nullable Object task) {
        runs.endFetching(task);
    }

    /** The job of a reserved thread is no task itself, and fetches those that it runs. */
    @Override
    public void runningJob(Object job, Object pool) {
        runs.employ(pool);
        runs.endFetching(job);
    }

    @Override
    public void ranJob(@Nullable Throwable failure) {
        runs.endFetched(failure);
    }

    /** A timer from another thread is first run before it is due, only to put itself among the loop's timers. */
    @Override
    public boolean runningInLoop(Object task) {
        boolean early =
                task.getClass().getName().equals(NETTY_TIMER) && ((Delayed) task).getDelay(TimeUnit.NANOSECONDS) > 0;
        return !early && runs.begin(task);
    }

    @Override
    public boolean resuming(Object task) {
        return runs.begin(task);
    }

    @Override
    public void ran(@Nullable Throwable failure) {
        runs.end(failure);
    }

    private void setFetching(boolean value) {
        ThreadTasks self = threads.currentTasks();
        if (self != null) {
            self.idle().setFetching(value);
        }
    }
}
