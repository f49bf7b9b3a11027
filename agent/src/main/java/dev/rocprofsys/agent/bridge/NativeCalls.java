package dev.rocprofsys.agent.bridge;

import java.util.concurrent.locks.LockSupport;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Events for native methods, which have no code to weave into. Their callers are edited to call these before and after,
 * so no frame is added to the stack. A call that is bound to throw is not reported, and one that is interrupted ends
 * with {@link MonitorEvents#interrupted}. No method here throws.
 */
public final class NativeCalls {
    @SuppressWarnings("NonFinalStaticField")
    public static @Nullable MonitorEvents listener;

    private NativeCalls() {}

    public static void beforeSleep(long millis) {
        MonitorEvents events = listener;
        try {
            if (events != null && events.listening && millis > 0) {
                events.sleeping();
            }
        } catch (Throwable fault) {
            Hook.failed(events, fault);
        }
    }

    public static void beforeWait(@Nullable Object monitor, long millis, int nanos) {
        MonitorEvents events = listener;
        try {
            boolean valid = millis >= 0 && nanos >= 0 && nanos < 1_000_000;
            if (events != null && events.listening && valid && monitor != null && Thread.holdsLock(monitor)) {
                events.waiting(monitor, nanos > 0 ? Math.max(millis, millis + 1) : millis);
            }
        } catch (Throwable fault) {
            Hook.failed(events, fault);
        }
    }

    public static void afterWaitOrSleep() {
        MonitorEvents events = listener;
        try {
            if (events != null && events.listening) {
                events.resumed();
            }
        } catch (Throwable fault) {
            Hook.failed(events, fault);
        }
    }

    public static void afterNotify(Object monitor) {
        MonitorEvents events = listener;
        try {
            if (events != null && events.listening) {
                events.notified(monitor);
            }
        } catch (Throwable fault) {
            Hook.failed(events, fault);
        }
    }

    /** Takes the place of the call. From JDK 22 on, a fork-join pool goes past {@code LockSupport}. */
    public static void park(Unsafe unused, boolean absolute, long time) {
        if (absolute) {
            LockSupport.parkUntil(time);
        } else if (time == 0) {
            LockSupport.park();
        } else {
            LockSupport.parkNanos(time);
        }
    }

    /** As {@link #park}. */
    public static void unpark(Unsafe unused, Object thread) {
        LockSupport.unpark((Thread) thread);
    }
}
