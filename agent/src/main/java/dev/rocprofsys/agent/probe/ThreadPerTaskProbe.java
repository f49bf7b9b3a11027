package dev.rocprofsys.agent.probe;

import static dev.rocprofsys.agent.weave.Operand.NOTHING;
import static dev.rocprofsys.agent.weave.Operand.THIS;
import static dev.rocprofsys.agent.weave.Operand.argument;

import dev.rocprofsys.agent.task.Tasks;
import org.jspecify.annotations.Nullable;

/** Executors that start a thread for each task, virtual or not. */
public final class ThreadPerTaskProbe extends ExecutorHooks {
    private static final String EXECUTOR = "java/util/concurrent/ThreadPerTaskExecutor";

    public ThreadPerTaskProbe(Tasks tasks) {
        super("thread-per-task executors", tasks);
        int jdk = Runtime.version().feature();
        if (jdk >= 21) {
            around(EXECUTOR + ".newThread(", argument(0), THIS, new NewThread());
            around(EXECUTOR + "$TaskRunner.run(", THIS, NOTHING, new Run());
            around("java/util/concurrent/FutureTask.run(", THIS, NOTHING, new RunFuture());
        }
        if (jdk <= 21) {
            // What futures use where the common pool has one thread. FutureProbe sees the run.
            around(
                    "java/util/concurrent/CompletableFuture$ThreadPerTaskExecutor.execute(",
                    argument(0),
                    THIS,
                    new Submit());
        }
    }

    /** In JDK 21 the executor's future has no {@code run} of its own. */
    private final class RunFuture extends Run {
        @Override
        public long enter(Object future, @Nullable Object unused) {
            boolean bound =
                    future.getClass().getName().equals("java.util.concurrent.ThreadPerTaskExecutor$ThreadBoundFuture");
            return bound ? super.enter(future, null) : 0;
        }
    }

    /** Each way of submitting passes here, with the object that the new thread will run. */
    private final class NewThread extends Submit {
        @Override
        public void exit(
                long token, Object task, Object executor, @Nullable Object result, @Nullable Throwable thrown) {
            if (result instanceof Thread thread) {
                submissions.nameAfter(executor, thread);
            }
            submissions.finish(thrown == null);
        }
    }
}
