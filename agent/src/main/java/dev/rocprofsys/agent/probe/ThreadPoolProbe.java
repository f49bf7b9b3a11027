package dev.rocprofsys.agent.probe;

import static dev.rocprofsys.agent.weave.Operand.NOTHING;
import static dev.rocprofsys.agent.weave.Operand.THIS;
import static dev.rocprofsys.agent.weave.Operand.argument;

import dev.rocprofsys.agent.task.PrivateField;
import dev.rocprofsys.agent.task.Tasks;
import dev.rocprofsys.agent.weave.Probe;
import java.util.List;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** The JDK's {@link ThreadPoolExecutor} with its scheduled subclass, and Tomcat's copy of it. */
public final class ThreadPoolProbe extends ExecutorHooks {
    private ThreadPoolProbe(String feature, String pool, Tasks tasks) {
        super(feature, tasks);
        around(pool + ".execute(Ljava/lang/Runnable;)", argument(0), THIS, new Submit());
        around(pool + ".addWorker(", argument(0), NOTHING, new AddWorker());
        around(pool + ".runWorker(", argument(0), THIS, new Work());
        around(pool + ".getTask(", NOTHING, THIS, new Fetch());
        before(pool + ".beforeExecute(", argument(1), THIS, new Resume(tasks.attached));
        Withdraw withdraw = new Withdraw();
        around(pool + ".remove(", argument(0), THIS, withdraw);
        around(pool + ".shutdownNow(", NOTHING, THIS, withdraw);
    }

    public static Probe ofJdk(Tasks tasks) {
        String pool = "java/util/concurrent/ThreadPoolExecutor";
        ThreadPoolProbe probe = new ThreadPoolProbe("thread pools", pool, tasks);
        probe.before(pool + ".reject(", argument(0), NOTHING, probe.new Reject());
        probe.around(pool + "$CallerRunsPolicy.rejectedExecution(", argument(0), argument(1), probe.new RunRejected());
        probe.before(pool + "$DiscardOldestPolicy.rejectedExecution(", NOTHING, argument(1), probe.new DiscardOldest());
        probe.around(
                "java/util/concurrent/ScheduledThreadPoolExecutor.delayedExecute(|reExecutePeriodic(",
                argument(0),
                THIS,
                probe.new Schedule());
        return probe;
    }

    /** Tomcat queues a rejected task after all, so only an exception from {@code execute} means that it was refused. */
    public static Probe ofTomcat(Tasks tasks) {
        return new ThreadPoolProbe("Tomcat's tasks", "org/apache/tomcat/util/threads/ThreadPoolExecutor", tasks);
    }

    private final class AddWorker extends ProbeHook {
        @Override
        public long enter(@Nullable Object firstTask, Object unused) {
            if (firstTask == null) {
                return 0;
            }
            submissions.passQueue(firstTask, true);
            return 1;
        }

        @Override
        public void exit(
                long token, Object firstTask, Object unused, @Nullable Object added, @Nullable Throwable thrown) {
            if (!Boolean.TRUE.equals(added)) {
                submissions.passQueue(firstTask, false);
            }
        }
    }

    private final class Work extends ProbeHook {
        @Override
        public long enter(Object worker, Object executor) {
            runs.employ(executor);
            Object firstTask = PrivateField.read(worker, "firstTask");
            if (firstTask != null) {
                runs.beginFirst(firstTask, executor);
            }
            return 1;
        }

        @Override
        public void exit(
                long token, Object worker, Object executor, @Nullable Object result, @Nullable Throwable thrown) {
            runs.endFetched(thrown);
        }
    }

    /** A worker that was waiting when the agent attached fetches its first task in code that has no probe. */
    private final class Resume extends ProbeHook {
        private final boolean attached;

        Resume(boolean attached) {
            this.attached = attached;
        }

        @Override
        public boolean skips(Object task, Object executor) {
            return !attached;
        }

        @Override
        public long enter(Object task, Object executor) {
            if (!runs.isEmployed()) {
                runs.beginFetched(task, executor);
            }
            return 0;
        }
    }

    private final class Reject extends ProbeHook {
        @Override
        public long enter(Object task, Object unused) {
            submissions.reject(task);
            return 0;
        }
    }

    private final class RunRejected extends Run {
        @Override
        public long enter(Object task, @Nullable Object executor) {
            return executor instanceof ThreadPoolExecutor pool && !pool.isShutdown() ? runs.beginRejected(task) : 0;
        }
    }

    /** This policy takes the head of the queue behind the pool's back. */
    private final class DiscardOldest extends ProbeHook {
        @Override
        public long enter(Object unused, Object executor) {
            Object oldest = executor instanceof ThreadPoolExecutor pool && !pool.isShutdown()
                    ? pool.getQueue().peek()
                    : null;
            if (oldest != null) {
                submissions.withdraw(oldest, executor);
            }
            return 0;
        }
    }

    private final class Withdraw extends ProbeHook {
        @Override
        public long enter(Object task, Object executor) {
            return 1;
        }

        @Override
        public void exit(
                long token, Object task, Object executor, @Nullable Object result, @Nullable Throwable thrown) {
            if (result instanceof List<?> drained) {
                for (Object unstarted : drained) {
                    submissions.withdraw(unstarted, executor);
                }
            } else if (Boolean.TRUE.equals(result)) {
                submissions.withdraw(task, executor);
            }
        }
    }
}
