package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.bridge.ForkJoinEvents;
import dev.rocprofsys.agent.internals.PrivateField;
import dev.rocprofsys.agent.task.ParallelRegions;
import dev.rocprofsys.agent.task.Tasks;
import dev.rocprofsys.agent.task.ThreadTasks;
import dev.rocprofsys.agent.task.WorkingThreads;
import dev.rocprofsys.agent.thread.Carriers;
import dev.rocprofsys.agent.throttle.Ticker;
import java.lang.reflect.Array;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Fork-join pools. They run two things: the tasks of parallel regions, and executors' tasks inside adapters. */
public final class ForkJoinProbe extends ForkJoinEvents {
    /** Up to this length the JDK may not touch the common pool, and asking for its parallelism would create it. */
    private static final int SEQUENTIAL_LENGTH = 1 << 13;

    /** What {@link #running} returns for an executor's task. */
    private static final long ADAPTER = -2;

    private final WorkingThreads threads;
    private final Tasks tasks;
    private final ParallelRegions regions;
    private final Carriers carriers;
    private final Ticker ticker;
    private final boolean parallel;

    public ForkJoinProbe(WorkingThreads threads, Tasks tasks, Carriers carriers, Ticker ticker, boolean parallel) {
        this.carriers = carriers;
        this.threads = threads;
        this.tasks = tasks;
        this.regions = tasks.regions;
        this.ticker = ticker;
        this.parallel = parallel;
    }

    @Override
    public boolean sorting(@Nullable Object array) {
        return array != null && Array.getLength(array) > SEQUENTIAL_LENGTH && parallel && regions.enterStream();
    }

    @Override
    public boolean invoking(@Nullable Object task, @Nullable Object pool) {
        if (task != null && ((pool == null && regions.isTiny(task)) || regions.isAdapter(task))) {
            return false;
        }
        // A stream invokes only its root tasks. Watching its own methods would slow every sequential stream.
        if (task != null && task.getClass().getPackageName().equals("java.util.stream")) {
            return parallel && regions.enterStream();
        }
        return parallel && regions.enterPool((ForkJoinPool) pool);
    }

    @Override
    public void leavingRegion() {
        regions.leave();
    }

    @Override
    public boolean pushing(@Nullable Object task, @Nullable Object pool) {
        return task != null
                && !(pool == null ? regions.isTiny(task) : carriers.workFor(pool))
                && push(task, (ForkJoinPool) pool);
    }

    @Override
    public boolean scheduling(Object task) {
        Object pool = ((Future<?>) task).isDone() ? null : Timers.POOL.of(task);
        return pool != null && !carriers.workFor(pool) && tasks.submissions.begin(task, pool, null);
    }

    @Override
    public void pushed(@Nullable Throwable refusal) {
        if (!regions.leaveIfForking()) {
            tasks.submissions.finish(refusal == null);
        }
    }

    @Override
    public long running(Object task) {
        long tick = regions.countIfTiny(task);
        return tick != 0 ? tick : begin((ForkJoinTask<?>) task);
    }

    @Override
    public void ran(long since, Object task) {
        if (since != ticker.now()) {
            end(since, task);
        }
    }

    @Override
    public boolean idling() {
        return setFetching(true);
    }

    @Override
    public void idled() {
        setFetching(false);
    }

    private boolean push(Object task, @Nullable ForkJoinPool pool) {
        if (!regions.isAdapter(task)) {
            return parallel && regions.fork(task, pool);
        }
        ForkJoinPool current = pool != null ? pool : ForkJoinTask.getPool();
        return tasks.submissions.begin(task, current != null ? current : ForkJoinPool.commonPool(), null);
    }

    private long begin(ForkJoinTask<?> task) {
        if (carriers.includeCaller()) {
            return 0;
        } else if (regions.isAdapter(task)) {
            return !task.isDone() && tasks.runs.begin(task) ? ADAPTER : 0;
        }
        return parallel ? regions.beginTask(task) : 0;
    }

    private void end(long since, Object task) {
        if (since == ADAPTER) {
            tasks.runs.end(null);
        } else {
            regions.endTask(since, task);
        }
    }

    private boolean setFetching(boolean value) {
        ThreadTasks self = threads.currentTasks();
        if (self != null) {
            // Some JDKs park here in a way that no hook sees.
            self.idle().setFetching(value);
            if (value) {
                self.idle().begin(false);
            } else {
                self.idle().end();
            }
        }
        return self != null;
    }

    private static final class Timers {
        static final PrivateField POOL =
                PrivateField.ofJdk("java.util.concurrent.DelayScheduler$ScheduledForkJoinTask", "pool");
    }
}
