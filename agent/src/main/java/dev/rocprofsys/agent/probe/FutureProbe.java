package dev.rocprofsys.agent.probe;

import static dev.rocprofsys.agent.weave.Operand.NOTHING;
import static dev.rocprofsys.agent.weave.Operand.THIS;
import static dev.rocprofsys.agent.weave.Operand.argument;

import dev.rocprofsys.agent.task.Tasks;
import dev.rocprofsys.agent.task.Waits;
import org.jspecify.annotations.Nullable;

/** The stages of {@link CompletableFuture}, what completes one, and who waits for it. */
public final class FutureProbe extends ExecutorHooks {
    private static final String FUTURE = "java/util/concurrent/CompletableFuture";

    private final Tasks tasks;

    public FutureProbe(Tasks tasks) {
        super("futures' stages", tasks);
        this.tasks = tasks;
        Stage stage = new Stage();
        around(FUTURE + "$AsyncSupply.run(", THIS, NOTHING, stage);
        around(FUTURE + "$AsyncRun.run(", THIS, NOTHING, stage);
        around(FUTURE + "$Completion.run(", THIS, NOTHING, stage);
        around(FUTURE + "$UniCompletion.claim(", THIS, NOTHING, new Claim());
        before(FUTURE + ".postFire(", THIS, NOTHING, new Fired());
        before(
                FUTURE + ".internalComplete(|completeNull(|completeValue(|completeRelay(",
                THIS,
                NOTHING,
                new Complete());
        before(FUTURE + ".completeThrowable(", THIS, argument(0), new Fail());
        before(FUTURE + ".complete(|completeExceptionally(|cancel(", THIS, NOTHING, new Overrule());
        Await await = new Await();
        around(FUTURE + ".waitingGet(", THIS, argument(0), await);
        around(FUTURE + ".timedGet(", THIS, NOTHING, await);
    }

    private final class Stage extends Run {
        @Override
        public long enter(Object stage, @Nullable Object unused) {
            return runs.beginStage(stage);
        }
    }

    /** Every kind of stage asks this before it runs in place. */
    private final class Claim extends ProbeHook {
        @Override
        public long enter(Object stage, Object unused) {
            return 1;
        }

        @Override
        public void exit(
                long token, Object stage, Object unused, @Nullable Object claimed, @Nullable Throwable thrown) {
            if (Boolean.TRUE.equals(claimed)) {
                runs.beginInlineStage(stage);
            }
        }
    }

    /** And every kind calls this afterwards, on the future that it has produced. */
    private final class Fired extends ProbeHook {
        @Override
        public long enter(Object future, Object unused) {
            runs.endInlineStage(future);
            return 0;
        }
    }

    private final class Complete extends ProbeHook {
        @Override
        public long enter(Object future, Object unused) {
            tasks.completions.completing(future);
            return 0;
        }
    }

    private final class Overrule extends ProbeHook {
        @Override
        public long enter(Object future, Object unused) {
            tasks.completions.overruled(future);
            return 0;
        }
    }

    private final class Fail extends ProbeHook {
        @Override
        public long enter(Object future, Object exception) {
            runs.failed(future, (Throwable) exception);
            tasks.completions.completing(future);
            return 0;
        }
    }

    private final class Await extends ProbeHook {
        @Override
        public long enter(Object future, @Nullable Object interruptible) {
            return tasks.waits.begin(
                    Boolean.FALSE.equals(interruptible) ? "CompletableFuture.join" : "Future.get",
                    future,
                    Waits.ANY_PHASE);
        }

        @Override
        public void exit(
                long token, Object future, Object interruptible, @Nullable Object result, @Nullable Throwable thrown) {
            tasks.waits.end(result != null);
        }
    }
}
