package dev.rocprofsys.agent.jmx;

import dev.rocprofsys.core.Heap;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ThreadMXBean;
import java.util.List;
import jdk.internal.access.SharedSecrets;
import sun.management.ManagementFactoryHelper;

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
        prepare();
        return ManagementFactoryHelper.getThreadMXBean();
    }

    public static ClassLoadingMXBean classLoading() {
        prepare();
        return ManagementFactoryHelper.getClassLoadingMXBean();
    }

    /** The collectors, which send notifications. A runtime without {@code jdk.management} has none that do. */
    public static List<GarbageCollectorMXBean> collectors() {
        prepare();
        try {
            // Loads the native library that describes a collection.
            Class.forName("com.sun.management.internal.PlatformMBeanProviderImpl", true, null);
        } catch (ClassNotFoundException e) {
            return List.of();
        }
        return ManagementFactoryHelper.getGarbageCollectorMXBeans();
    }

    private static void prepare() {
        Heap.requireRoom();
        SharedSecrets.getJavaLangAccess()
                .addExports(ThreadMXBean.class.getModule(), "sun.management", Beans.class.getModule());
    }
}
