package dev.rocprofsys.agent.thread;

import dev.rocprofsys.agent.jmx.Beans;
import dev.rocprofsys.core.AgentThread;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.atomic.AtomicBoolean;

/** Threads' CPU time in nanoseconds, or a negative number where the runtime lacks {@code java.management}. */
public final class CpuClock {
    private static final boolean AVAILABLE =
            ModuleLayer.boot().findModule("java.management").isPresent();
    private static final AtomicBoolean WARMING = new AtomicBoolean();

    private CpuClock() {}

    /** Loads the clock in the background, which would otherwise delay the first thread's exit by 20 ms. */
    public static void warmUp() {
        if (!WARMING.get() && WARMING.compareAndSet(false, true)) {
            new AgentThread("setup") {
                @Override
                public void run() {
                    ofCurrent();
                }
            }.start();
        }
    }

    public static long ofCurrent() {
        return AVAILABLE ? Bean.INSTANCE.getCurrentThreadCpuTime() : -1;
    }

    static long of(Thread thread) {
        long id = KernelIds.javaId(thread);
        return AVAILABLE && id > 0 ? Bean.INSTANCE.getThreadCpuTime(id) : -1;
    }

    private static final class Bean {
        static final ThreadMXBean INSTANCE = Beans.threads();
    }
}
