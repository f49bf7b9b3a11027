package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.task.Runs;
import dev.rocprofsys.agent.task.Submissions;
import dev.rocprofsys.agent.task.Tasks;
import dev.rocprofsys.agent.weave.Probe;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The hooks that the probes of all executors share. A site passes the task, then the executor. */
abstract class ExecutorHooks extends Probe {
    final Submissions submissions;
    final Runs runs;

    ExecutorHooks(String feature, Tasks tasks) {
        super(feature, tasks.losses());
        this.submissions = tasks.submissions;
        this.runs = tasks.runs;
    }

    /** Around a method that queues a task, and throws or returns false if it does not. */
    class Submit extends ProbeHook {
        @Override
        public long enter(@Nullable Object task, Object executor) {
            return task == null ? 0 : submissions.start(task, executor, 0);
        }

        @Override
        public void exit(
                long token, Object task, Object executor, @Nullable Object result, @Nullable Throwable thrown) {
            submissions.finish(thrown == null && !Boolean.FALSE.equals(result));
        }
    }

    /** As {@link Submit}, where a task may have a due time. */
    class Schedule extends Submit {
        @Override
        public long enter(@Nullable Object task, Object executor) {
            // A periodic task that has fallen behind was due in the past, and has been late since then.
            return task == null ? 0 : submissions.start(task, executor, delayOf(task));
        }
    }

    static long delayOf(Object task) {
        return task instanceof Delayed delayed ? delayed.getDelay(TimeUnit.NANOSECONDS) : 0;
    }

    /** Around a method that runs one task. */
    class Run extends ProbeHook {
        @Override
        public long enter(Object task, @Nullable Object executor) {
            return runs.begin(task, executor);
        }

        @Override
        public void exit(
                long token, Object task, Object executor, @Nullable Object result, @Nullable Throwable thrown) {
            runs.end(token, thrown);
        }
    }

    /**
     * Around the method with which a worker fetches its next task. The task lasts from one fetch to the next, which
     * needs no change inside the loop, and no frame on the task's stack.
     */
    class Fetch extends ProbeHook {
        @Override
        public long enter(Object unused, Object alsoUnused) {
            runs.endFetched(null);
            return 1;
        }

        @Override
        public void exit(
                long token,
                Object unused,
                @Nullable Object executor,
                @Nullable Object task,
                @Nullable Throwable thrown) {
            if (task != null) {
                runs.beginFetched(task, executor);
            }
        }
    }
}
