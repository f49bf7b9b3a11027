package dev.rocprofsys.agent.bridge;

import dev.rocprofsys.agent.site.After;
import dev.rocprofsys.agent.site.Before;
import dev.rocprofsys.agent.site.HookNativeCalls;
import net.bytebuddy.asm.Advice;

/** Sleeping, waiting and notifying. Where those methods are native, the events come from {@link NativeCalls}. */
@HookNativeCalls({
    "java/util/concurrent/TimeUnit",
    "java/util/Timer",
    "java/util/TimerThread",
    "java/io/PipedInputStream",
    "java/io/PipedOutputStream",
    "java/io/PipedReader",
    "java/io/PipedWriter"
})
public abstract class MonitorEvents extends Hook {
    /** Returns a value other than 0, such as the time, if {@link #slept} is to be given that. */
    @Before("java/lang/Thread.sleep(")
    public long sleeping() {
        return 0;
    }

    @After(of = "sleeping")
    public void slept(@Advice.Enter long since) {}

    /** A timeout of 0 means none. */
    public abstract void waiting(Object monitor, long timeoutMillis);

    /** A native {@code wait} or {@code sleep} has returned. */
    public abstract void resumed();

    /** The JVM makes this exception on the thread whose {@code wait} or {@code sleep} it is about to end. */
    @Before("java/lang/InterruptedException.<init>(")
    public abstract void interrupted();

    /** The thread still holds the monitor, so none of those that it has notified runs yet. */
    public abstract void notified(Object monitor);

    @Before("java/lang/System.gc(")
    public long collecting() {
        return 0;
    }

    @After(of = "collecting")
    public void collected(@Advice.Enter long since) {}

    /** A timer's thread waits for work in this method, and runs its tasks from there. */
    @Before("java/util/TimerThread.mainLoop(")
    public void servingTimer(@Advice.FieldValue("queue") Object monitor) {}
}
