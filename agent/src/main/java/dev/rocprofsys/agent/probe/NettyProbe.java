package dev.rocprofsys.agent.probe;

import static dev.rocprofsys.agent.weave.Operand.NOTHING;
import static dev.rocprofsys.agent.weave.Operand.THIS;
import static dev.rocprofsys.agent.weave.Operand.argument;

import dev.rocprofsys.agent.task.Tasks;
import org.jspecify.annotations.Nullable;

/** The tasks of Netty's event loops. Handling I/O is no task there, and a timer set by the loop has no submission. */
public final class NettyProbe extends ExecutorHooks {
    private static final String LOOP = "io/netty/util/concurrent/SingleThreadEventExecutor";
    private static final String TIMER = "io.netty.util.concurrent.ScheduledFutureTask";

    public NettyProbe(Tasks tasks) {
        super("Netty's tasks", tasks);
        around(LOOP + ".execute(Ljava/lang/Runnable;Z)", argument(0), THIS, new Schedule());
        before(LOOP + ".runAllTasks(|takeTask(", NOTHING, THIS, new Employ());
        around("io/netty/util/concurrent/AbstractEventExecutor.runTask(", argument(0), NOTHING, new Task());
    }

    /** The method that runs a task is static, and does not know its loop. */
    private final class Employ extends ProbeHook {
        @Override
        public long enter(Object unused, Object loop) {
            runs.employ(loop);
            return 0;
        }
    }

    private final class Task extends Run {
        @Override
        public long enter(Object task, @Nullable Object unused) {
            // A timer from another thread is first run before it is due, only to put itself among the loop's timers.
            boolean early = task.getClass().getName().equals(TIMER) && delayOf(task) > 0;
            return early ? 0 : runs.beginForEmployer(task, false);
        }
    }
}
