package dev.rocprofsys.agent.bridge;

import dev.rocprofsys.agent.site.After;
import dev.rocprofsys.agent.site.Before;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** The lives of platform and virtual threads. */
public abstract class ThreadEvents extends Hook {
    @Before(value = "java/lang/Thread.start(", optional = "java/lang/VirtualThread.start(L")
    public abstract boolean starting(@Advice.This Thread thread);

    @After(of = "starting")
    public abstract void started(@Advice.This Thread thread, @Advice.Thrown @Nullable Throwable failure);

    /** A subclass that overrides {@code run} does not come here. */
    @Before("java/lang/Thread.run(")
    public void running() {}

    @After("java/lang/Thread.setName(")
    public void renamed(@Advice.This Thread thread) {}

    @Before("java/lang/Thread.dispatchUncaughtException(")
    public void failing(@Advice.Argument(0) Throwable uncaught) {}

    @After("java/lang/Thread.exit(")
    public abstract void exiting();

    /** Early updates of JDK 21 mount the thread inside this method, so it need not be the current one. */
    @Before(value = "java/lang/VirtualThread.run(L", since = 21)
    public abstract boolean virtualRunning(@Advice.This Thread thread);

    @After(of = "virtualRunning")
    public abstract void virtualExiting(@Advice.This Thread thread);

    @Before(value = "java/lang/Thread.join(J", optional = "java/lang/Thread.join(L")
    public abstract boolean joining(@Advice.This Thread thread);

    @After(of = "joining")
    public abstract void joined(@Advice.This Thread thread, @Advice.Thrown @Nullable Throwable interruption);
}
