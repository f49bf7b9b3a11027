package dev.rocprofsys.agent.bridge;

import dev.rocprofsys.agent.site.After;
import dev.rocprofsys.agent.site.Before;
import java.util.concurrent.CompletableFuture;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Child processes. */
public abstract class ProcessEvents extends Hook {
    /** Every way of spawning ends in this private method. */
    @Before("java/lang/ProcessBuilder.start([")
    public abstract boolean spawning(@Advice.This ProcessBuilder builder);

    @After(of = "spawning")
    public abstract void spawned(@Advice.Return @Nullable Process child, @Advice.Thrown @Nullable Throwable failure);

    /** The JDK's reaper completes this future when the child ends, whether or not anyone waits. */
    @After("java/lang/ProcessHandleImpl.completion(")
    public abstract void watchingExit(
            @Advice.Argument(1) boolean reaps, @Advice.Return @Nullable CompletableFuture<?> exitStatus);

    @Before("java/lang/ProcessImpl.waitFor(")
    public abstract boolean waitingFor(@Advice.This Process child);

    @After(of = "waitingFor")
    public abstract void waitedFor(@Advice.Thrown @Nullable Throwable interrupt);
}
