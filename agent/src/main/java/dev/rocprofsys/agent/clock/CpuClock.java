package dev.rocprofsys.agent.clock;

import dev.rocprofsys.agent.internals.Beans;
import dev.rocprofsys.agent.internals.JdkThreads;
import dev.rocprofsys.core.AgentThread;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Threads' CPU time in nanoseconds, or a negative number where the runtime lacks {@code java.management}. */
public final class CpuClock {
    private static final boolean AVAILABLE =
            ModuleLayer.boot().findModule("java.management").isPresent();
    private static final AtomicBoolean WARMING = new AtomicBoolean();

    /** Not a holder class, which a full heap would break for good. */
    private static volatile @Nullable ThreadMXBean loaded;

    private CpuClock() {}

    /** Loads the clock in the background, which would otherwise delay the first thread's exit by 20 ms. */
    public static void warmUp() {
        if (!WARMING.get() && WARMING.compareAndSet(false, true)) {
            new AgentThread("setup") {
                @Override
                public void run() {
                    try {
                        ofCurrent();
                    } catch (OutOfMemoryError e) {
                        // The first reading loads the clock instead.
                    }
                }
            }.start();
        }
    }

    public static long ofCurrent() {
        return AVAILABLE ? load().getCurrentThreadCpuTime() : -1;
    }

    /** For a reading that is not worth a delay. */
    public static long ofCurrentIfLoaded() {
        return loaded != null ? ofCurrent() : -1;
    }

    public static long of(Thread thread) {
        long id = JdkThreads.idOf(thread);
        return AVAILABLE && id > 0 ? load().getThreadCpuTime(id) : -1;
    }

    /** The bean behind the clock, which also knows threads' monitors. */
    public static @Nullable ThreadMXBean bean() {
        return AVAILABLE ? load() : null;
    }

    private static ThreadMXBean load() {
        ThreadMXBean bean = loaded;
        if (bean == null) {
            bean = Beans.threads();
            loaded = bean;
        }
        return bean;
    }
}
