package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.task.Runs;
import dev.rocprofsys.agent.task.Submissions;
import dev.rocprofsys.agent.task.Tasks;
import dev.rocprofsys.agent.weave.Probe;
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
                long token, Object unused, Object alsoUnused, @Nullable Object task, @Nullable Throwable thrown) {
            if (task != null) {
                runs.beginFetched(task);
            }
        }
    }
}
