package dev.rocprofsys.agent.probe;

import static dev.rocprofsys.agent.weave.Operand.NOTHING;
import static dev.rocprofsys.agent.weave.Operand.THIS;
import static dev.rocprofsys.agent.weave.Operand.argument;

import dev.rocprofsys.agent.task.ParallelRegions;
import dev.rocprofsys.agent.task.PrivateField;
import dev.rocprofsys.agent.task.Tasks;
import dev.rocprofsys.agent.task.TinyTasks;
import dev.rocprofsys.agent.weave.Probe;
import java.util.Objects;
import java.util.concurrent.Delayed;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Fork-join pools. They run two things: the tasks of parallel regions, and executors' tasks inside adapters. */
public final class ForkJoinProbe extends Probe {
    private static final String TASK = "java/util/concurrent/ForkJoinTask.";
    private static final String POOL = "java/util/concurrent/ForkJoinPool.";

    /** A fork's token when it was an executor's submission. */
    private static final long SUBMISSION = -1;

    private final Tasks tasks;
    private final ParallelRegions regions;
    private final boolean parallel;
    private final boolean executor;

    public ForkJoinProbe(Tasks tasks, boolean parallel, boolean executor) {
        super("fork-join tasks", tasks.losses());
        this.tasks = tasks;
        this.regions = tasks.regions;
        this.parallel = parallel;
        this.executor = executor;
        Invoke invoke = new Invoke();
        around(TASK + "invoke(|quietlyInvoke(", THIS, NOTHING, invoke);
        around(TASK + "invokeAll(Ljava/util/concurrent/ForkJoinTask;", argument(0), NOTHING, invoke);
        around(TASK + "invokeAll([|invokeAll(Ljava/util/Collection;", NOTHING, NOTHING, invoke);
        around(POOL + "invoke(", argument(0), THIS, invoke);
        Fork fork = new Fork();
        around(TASK + "fork(", THIS, NOTHING, fork);
        around(POOL + "externalSubmit(", argument(0), THIS, fork);
        if (Runtime.version().feature() >= 19) {
            around(POOL + "poolSubmit(", argument(1), THIS, fork);
        }
        if (Runtime.version().feature() >= 25) {
            around("java/util/concurrent/DelayScheduler.pend(", argument(0), NOTHING, new Schedule());
        }
        around(TASK + "doExec(", THIS, NOTHING, new Run());
    }

    private abstract class Scoped extends ProbeHook {
        final TinyTasks tiny = regions.tiny;

        @Override
        public void exit(long token, Object task, Object pool, @Nullable Object result, @Nullable Throwable thrown) {
            if (token == SUBMISSION) {
                tasks.submissions.finish(thrown == null);
            } else {
                regions.leave(token);
            }
        }
    }

    private abstract class Entering extends Scoped {
        /** A throttled task that enters a pool from outside still opens a region. */
        @Override
        public boolean skips(@Nullable Object task, @Nullable Object pool) {
            return pool == null
                    && task != null
                    && tiny.isThrottled(task)
                    && Thread.currentThread() instanceof ForkJoinWorkerThread;
        }
    }

    /** A call that returns when its tasks are done. */
    private final class Invoke extends Entering {
        @Override
        public long enter(@Nullable Object task, @Nullable Object pool) {
            return !parallel || (task != null && regions.isAdapter(task)) ? 0 : regions.enterPool((ForkJoinPool) pool);
        }
    }

    private final class Fork extends Entering {
        @Override
        public long enter(@Nullable Object task, @Nullable Object pool) {
            return task == null ? 0 : record(task, (ForkJoinPool) pool);
        }

        private long record(Object task, @Nullable ForkJoinPool pool) {
            if (!regions.isAdapter(task)) {
                return parallel ? regions.fork(task, pool) : 0;
            }
            ForkJoinPool target =
                    pool != null ? pool : Objects.requireNonNullElse(ForkJoinTask.getPool(), ForkJoinPool.commonPool());
            return executor && tasks.submissions.start(task, target, 0) != 0 ? SUBMISSION : 0;
        }
    }

    /** Called for a first run, for each periodic one, and to clean up after a cancellation. */
    private final class Schedule extends Scoped {
        private @Nullable PrivateField poolField;

        private @Nullable Object poolOf(Object task) {
            poolField = poolField != null ? poolField : PrivateField.find(task.getClass(), "pool");
            return Objects.requireNonNull(poolField).of(task);
        }

        @Override
        public long enter(Object task, Object unused) {
            if (!executor || ((Future<?>) task).isDone() || !(poolOf(task) instanceof ForkJoinPool pool)) {
                return 0;
            }
            long delay = Math.max(0, ((Delayed) task).getDelay(TimeUnit.NANOSECONDS));
            return tasks.submissions.start(task, pool, delay) != 0 ? SUBMISSION : 0;
        }
    }

    private final class Run extends Scoped {
        @Override
        public boolean skips(Object task, Object unused) {
            return tiny.count(task);
        }

        @Override
        public long enter(Object running, Object unused) {
            ForkJoinTask<?> task = (ForkJoinTask<?>) running;
            if (regions.isAdapter(task)) {
                return task.isDone() ? 0 : tasks.runs.beginAdapter(task);
            }
            return parallel ? regions.beginTask(task) : 0;
        }
    }
}
