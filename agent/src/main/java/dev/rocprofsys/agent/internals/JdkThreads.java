package dev.rocprofsys.agent.internals;

import dev.rocprofsys.core.AgentThread;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** What a {@link Thread} does not tell, or tells through methods that a subclass can override. */
public final class JdkThreads {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long ID = UNSAFE.objectFieldOffset(Thread.class, "tid");
    private static final @Nullable Class<?> VIRTUAL = ofJdk("java.lang.VirtualThread");
    private static final @Nullable Class<?> CARRIER = ofJdk("jdk.internal.misc.CarrierThread");
    private static final long CARRIER_OF = VIRTUAL == null ? 0 : UNSAFE.objectFieldOffset(VIRTUAL, "carrierThread");

    /** Before JDK 24, a virtual thread that waits for a monitor holds on to its carrier. */
    public static final boolean MONITORS_PIN = Runtime.version().feature() < 24;

    private JdkThreads() {}

    public static long idOf(Thread thread) {
        return UNSAFE.getLong(thread, ID);
    }

    public static boolean hasVirtual() {
        return VIRTUAL != null;
    }

    public static boolean isVirtual(Thread thread) {
        return thread.getClass() == VIRTUAL;
    }

    /** The platform thread that runs the calling code. */
    public static Thread currentCarrier() {
        Thread thread = Thread.currentThread();
        return isVirtual(thread) && UNSAFE.getReference(thread, CARRIER_OF) instanceof Thread carrier
                ? carrier
                : thread;
    }

    public static boolean isCarrier(Thread thread) {
        return thread.getClass() == CARRIER;
    }

    /** Whether it is one of the virtual threads with which the JDK waits for the sockets of the others. */
    public static boolean isPoller(Thread thread) {
        return isVirtual(thread) && thread.getName().startsWith("SubPoller-");
    }

    /** Whether the thread works for the JVM or the agent: a carrier, a timer, a poller, a cleaner or the like. */
    public static boolean isServant(Thread thread) {
        if (isVirtual(thread)) {
            return false;
        }
        String type = thread.getClass().getName();
        if (isCarrier(thread)
                || type.equals("jdk.internal.misc.InnocuousThread")
                || type.equals("java.util.concurrent.DelayScheduler")) {
            return true;
        }
        // On JDK 17, a thread has left its group by the time that it ends.
        ThreadGroup group = thread.getThreadGroup();
        return group == null || group == AgentThread.GROUP || group.getName().equals("system");
    }

    private static @Nullable Class<?> ofJdk(String name) {
        return Class.forName(Object.class.getModule(), name);
    }
}
