package dev.rocprofsys.agent.bridge;

import dev.rocprofsys.agent.site.After;
import dev.rocprofsys.agent.site.Before;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** The stages of a {@code CompletableFuture}, and what completes one. */
public abstract class StageEvents extends Hook {
    private static final String FUTURE = "java/util/concurrent/CompletableFuture";

    /** An executor runs the stage. It may be one that no probe follows. */
    @Before({FUTURE + "$AsyncSupply.run(", FUTURE + "$AsyncRun.run(", FUTURE + "$Completion.run("})
    public abstract boolean running(@Advice.This Object stage);

    @After(of = "running")
    public abstract void ran(@Advice.Thrown @Nullable Throwable failure);

    /** Every kind of stage asks this before it runs in place. */
    @After(FUTURE + "$UniCompletion.claim(")
    public abstract void claimed(@Advice.This Object stage, @Advice.Return boolean runsInPlace);

    /** Every kind of stage calls this afterwards, on the future that it has produced. */
    @Before(FUTURE + ".postFire(")
    public abstract void fired(@Advice.This Object future);

    /** The dependents are a stack of the future's stages and waiters. */
    @Before({
        FUTURE + ".internalComplete(",
        FUTURE + ".completeNull(",
        FUTURE + ".completeValue(",
        FUTURE + ".completeRelay("
    })
    public abstract void completing(
            @Advice.This Object future, @Advice.FieldValue("stack") @Nullable Object dependents);

    @Before(FUTURE + ".completeThrowable(")
    public abstract void failing(
            @Advice.This Object future,
            @Advice.FieldValue("stack") @Nullable Object dependents,
            @Advice.Argument(0) Throwable failure);

    /** The future is completed by hand or by a timeout, in which its sources play no part. */
    @Before({FUTURE + ".complete(", FUTURE + ".completeExceptionally(", FUTURE + ".cancel("})
    public abstract void overruling(@Advice.This Object future);
}
