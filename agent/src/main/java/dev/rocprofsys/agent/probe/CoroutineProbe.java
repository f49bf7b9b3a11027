package dev.rocprofsys.agent.probe;

import static dev.rocprofsys.agent.weave.Operand.NOTHING;
import static dev.rocprofsys.agent.weave.Operand.THIS;
import static dev.rocprofsys.agent.weave.Operand.argument;

import dev.rocprofsys.agent.task.Tasks;
import org.jspecify.annotations.Nullable;

/** Kotlin's coroutines. Each stretch from a dispatch to the next suspension is a task. */
public final class CoroutineProbe extends ExecutorHooks {
    private static final String PACKAGE = "kotlinx/coroutines/";

    public CoroutineProbe(Tasks tasks) {
        super("Kotlin's coroutines", tasks);
        around(PACKAGE + "scheduling/CoroutineScheduler.dispatch(", argument(0), THIS, new Dispatch());
        around(PACKAGE + "internal/LimitedDispatcher.dispatch(|dispatchYield(", argument(1), THIS, new Dispatch());
        around(PACKAGE + "EventLoopImplBase.dispatch(", argument(1), THIS, new Dispatch());
        around(PACKAGE + "DispatchedTask.run(", THIS, NOTHING, new Stretch());
    }

    /** A dispatcher also takes plain Runnables, whose runs are not seen. */
    private final class Dispatch extends Submit {
        @Override
        public long enter(@Nullable Object task, Object dispatcher) {
            String type = task == null ? "" : task.getClass().getName();
            return type.startsWith("kotlinx.coroutines.") && type.contains("Continuation")
                    ? super.enter(task, dispatcher)
                    : 0;
        }
    }

    /** On a dispatcher that is made from an executor, that executor's probe has begun the task already. */
    private final class Stretch extends Run {
        @Override
        public long enter(Object task, @Nullable Object unused) {
            return runs.beginAdapter(task);
        }
    }
}
