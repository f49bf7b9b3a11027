package dev.rocprofsys.agent.probe;

import static dev.rocprofsys.agent.weave.Operand.NOTHING;
import static dev.rocprofsys.agent.weave.Operand.THIS;
import static dev.rocprofsys.agent.weave.Operand.argument;

import dev.rocprofsys.agent.task.Tasks;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Jetty's pool, and the threads that it keeps in reserve for a direct hand-over. */
public final class JettyProbe extends ExecutorHooks {
    private static final String POOL = "org/eclipse/jetty/util/thread/QueuedThreadPool";
    private static final String RESERVE = "org/eclipse/jetty/util/thread/ReservedThreadExecutor$ReservedThread";

    public JettyProbe(Tasks tasks) {
        super("Jetty's tasks", tasks);
        around(POOL + ".execute(|tryExecute(", argument(0), THIS, new Submit());
        around(POOL + ".runJob(", argument(0), THIS, new Job());
        around(RESERVE + ".reservedWait(|waitForTask(", NOTHING, NOTHING, new Fetch());
    }

    private final class Job extends Run {
        /** The token of a job that is not a task itself. */
        private static final long RESERVED = -1;

        @Override
        public long enter(Object job, @Nullable Object pool) {
            runs.employ(Objects.requireNonNull(pool));
            // The pool wakes its threads with jobs that it puts straight into its queue.
            long token = runs.beginForEmployer(job, false);
            return token != 0 ? token : RESERVED;
        }

        @Override
        public void exit(long token, Object job, Object pool, @Nullable Object result, @Nullable Throwable thrown) {
            if (token == RESERVED) {
                runs.endFetched(thrown);
            } else {
                runs.end(token, thrown);
            }
        }
    }
}
