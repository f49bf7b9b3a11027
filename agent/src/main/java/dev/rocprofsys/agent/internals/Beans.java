package dev.rocprofsys.agent.internals;

import dev.rocprofsys.core.Heap;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.ThreadMXBean;
import java.util.List;

/**
 * Takes the beans from where {@code ManagementFactory} takes them. Its own search loads every kind of bean, and up to
 * JDK 23 it initialises {@code java.security.Security}, which then ignores a later {@code java.security.properties}.
 */
public final class Beans {
    private Beans() {}

    /** False in a runtime without {@code java.management}, where no other method may be called. */
    public static boolean exist() {
        return ModuleLayer.boot().findModule("java.management").isPresent();
    }

    public static ThreadMXBean threads() {
        return (ThreadMXBean) fromHelper("getThreadMXBean");
    }

    public static ClassLoadingMXBean classLoading() {
        return (ClassLoadingMXBean) fromHelper("getClassLoadingMXBean");
    }

    /** The collectors, which send notifications. A runtime without {@code jdk.management} has none that do. */
    @SuppressWarnings("unchecked") // The helper's method has this type.
    public static List<GarbageCollectorMXBean> collectors() {
        Heap.requireRoom();
        try {
            // Loads the native library that describes a collection.
            Class.forName("com.sun.management.internal.PlatformMBeanProviderImpl", true, null);
        } catch (ClassNotFoundException e) {
            return List.of();
        }
        List<GarbageCollectorMXBean> collectors =
                (List<GarbageCollectorMXBean>) fromHelper("getGarbageCollectorMXBeans");
        try {
            tellPoolNames(collectors, (List<MemoryPoolMXBean>) fromHelper("getMemoryPoolMXBeans"));
        } catch (LinkageError e) {
            // The collectors then find the names themselves.
        }
        return collectors;
    }

    /**
     * A collector would fill this cache with a stream. The JIT keeps one profile for all streams, so a program that has
     * few of its own would run them a fifth slower from then on.
     */
    private static void tellPoolNames(List<GarbageCollectorMXBean> collectors, List<MemoryPoolMXBean> pools) {
        String[] names = new String[pools.size()];
        for (int i = 0; i < names.length; i++) {
            names[i] = pools.get(i).getName();
        }
        for (GarbageCollectorMXBean collector : collectors) {
            PrivateField.replace(collector, "poolNames", names);
        }
    }

    private static Object fromHelper(String method) {
        Heap.requireRoom();
        JdkInternals.exportToAgent(ThreadMXBean.class.getModule(), "sun.management");
        try {
            return Class.forName("sun.management.ManagementFactoryHelper", true, null)
                    .getMethod(method)
                    .invoke(null);
        } catch (ReflectiveOperationException e) {
            if (e.getCause() instanceof OutOfMemoryError full) {
                throw full;
            }
            throw new LinkageError("this JDK keeps its management beans elsewhere: " + e, e);
        }
    }
}
