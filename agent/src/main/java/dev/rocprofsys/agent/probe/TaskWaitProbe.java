package dev.rocprofsys.agent.probe;

import static dev.rocprofsys.agent.weave.Operand.NOTHING;
import static dev.rocprofsys.agent.weave.Operand.THIS;
import static dev.rocprofsys.agent.weave.Operand.argument;
import static dev.rocprofsys.agent.weave.Operand.field;

import dev.rocprofsys.agent.task.Tasks;
import dev.rocprofsys.agent.task.Waits;
import dev.rocprofsys.agent.weave.Probe;
import java.util.Queue;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** How a {@link FutureTask} or a {@link ForkJoinTask} ends, and who waits for that. */
public final class TaskWaitProbe extends Probe {
    private static final String FUTURE = "java/util/concurrent/FutureTask.";
    private static final String FORK_JOIN = "java/util/concurrent/ForkJoinTask.";

    private static final String SERVICE = "java/util/concurrent/ExecutorCompletionService";

    private final Tasks tasks;

    public TaskWaitProbe(Tasks tasks) {
        super("waits for tasks", tasks.losses());
        this.tasks = tasks;
        Done done = new Done();
        Fail fail = new Fail();
        around(FUTURE + "awaitDone(", THIS, NOTHING, new Get());
        before(FUTURE + "set(", THIS, THIS, done);
        before(FUTURE + "setException(", THIS, argument(0), fail);
        around(FUTURE + "cancel(", THIS, NOTHING, new Cancel());
        // Most joins find the task done, or run it. This is called only by one that is about to block, and after it.
        before("java/util/concurrent/locks/LockSupport.setCurrentBlocker(", argument(0), NOTHING, new Block());
        before(FORK_JOIN + "setDone(|trySetCancelled(", THIS, field("aux"), done);
        around(SERVICE + ".take(|poll(J", field("completionQueue"), NOTHING, new Take());
        before(SERVICE + "$QueueingFuture.done(", field("completionQueue"), THIS, new Queued());
        before(FORK_JOIN + "trySetThrown(", THIS, argument(0), fail);
    }

    private final class Get extends ProbeHook {
        @Override
        public long enter(Object future, Object unused) {
            return tasks.waits.beginForTask("Future.get", future);
        }

        @Override
        public void exit(
                long token, Object future, Object unused, @Nullable Object result, @Nullable Throwable thrown) {
            tasks.waits.end(((Future<?>) future).isDone());
        }
    }

    private final class Take extends ProbeHook {
        @Override
        public long enter(Object queue, Object unused) {
            return ((Queue<?>) queue).isEmpty()
                    ? tasks.waits.begin("CompletionService.take", queue, Waits.ANY_PHASE)
                    : 0;
        }

        @Override
        public void exit(long token, Object queue, Object unused, @Nullable Object future, @Nullable Throwable thrown) {
            tasks.waits.end(future != null);
        }
    }

    private final class Queued extends ProbeHook {
        @Override
        public long enter(Object queue, Object future) {
            tasks.waits.offer("Future.complete", queue, future);
            return 0;
        }
    }

    private final class Block extends ProbeHook {
        @Override
        public long enter(@Nullable Object blocker, Object unused) {
            if (blocker instanceof ForkJoinTask) {
                tasks.waits.beginForTask(
                        tasks.regions.isAdapter(blocker) ? "Future.get" : "ForkJoinTask.join", blocker);
            } else if (blocker == null && tasks.waits.awaited() instanceof ForkJoinTask<?> task) {
                tasks.waits.end(task.isDone());
            }
            return 0;
        }
    }

    private final class Done extends ProbeHook {
        @Override
        public boolean skips(Object future, @Nullable Object waiters) {
            return waiters == null;
        }

        @Override
        public long enter(Object future, Object waiters) {
            tasks.waits.complete("Future.complete", future);
            return 0;
        }
    }

    private final class Fail extends ProbeHook {
        @Override
        public long enter(Object future, @Nullable Object exception) {
            if (exception != null) {
                tasks.runs.failed(future, (Throwable) exception);
            }
            tasks.waits.complete("Future.complete", future);
            return 0;
        }
    }

    private final class Cancel extends ProbeHook {
        @Override
        public long enter(Object future, Object unused) {
            tasks.waits.release("Future.cancel", future, Waits.ANY_PHASE);
            return 1;
        }

        /** Until now a worker could still begin the task, and would have needed its hand-off. */
        @Override
        public void exit(
                long token, Object future, Object unused, @Nullable Object result, @Nullable Throwable thrown) {
            tasks.submissions.withdraw(future, null);
        }
    }
}
