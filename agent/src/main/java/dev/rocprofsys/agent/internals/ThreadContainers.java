package dev.rocprofsys.agent.internals;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lists virtual threads as the JDK's thread dump does, from the tree of executors and scopes. It needs JDK 21. */
public final class ThreadContainers {
    private static final String PACKAGE = "jdk.internal.vm";

    /** Only so many containers are asked for their children, as the JDK goes through all containers each time. */
    private static final int MAX_PARENTS = 100;

    private final Object root;
    private final Method threads;
    private final Method children;

    public ThreadContainers() throws ReflectiveOperationException {
        JdkInternals.exportToAgent(Object.class.getModule(), PACKAGE);
        Class<?> container = Class.forName(PACKAGE + ".ThreadContainer");
        root = Class.forName(PACKAGE + ".ThreadContainers").getMethod("root").invoke(null);
        threads = container.getMethod("threads");
        children = container.getMethod("children");
    }

    /** At most that many of the live threads. Platform threads are among them. */
    public List<Thread> threads(int limit) throws ReflectiveOperationException {
        List<Thread> found = new ArrayList<>();
        List<Object> containers = new ArrayList<>(List.of(root));
        int parents = 0;
        for (int i = 0; i < Math.min(containers.size(), limit) && found.size() < limit; i++) {
            Object container = containers.get(i);
            // This is a pool's, and would go through all platform threads once more.
            if (!container.getClass().getName().endsWith(".SharedThreadContainer")) {
                call(threads, container).limit(limit - found.size()).forEach(thread -> found.add((Thread) thread));
                if (found.size() < limit && parents++ < MAX_PARENTS) {
                    call(children, container).forEach(containers::add);
                }
            }
        }
        return found;
    }

    private static Stream<?> call(Method method, Object container) throws ReflectiveOperationException {
        try {
            return (Stream<?>) method.invoke(container);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof OutOfMemoryError full) {
                throw full;
            }
            throw e;
        }
    }
}
