package dev.rocprofsys.agent.jfr;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Set;

/** What Flight Recorder has no API for: its clock and its shutdown hook. They are opened to the agent's loader alone. */
final class JfrInternals {
    private static final String PACKAGE = "jdk.jfr.internal";

    private final Method counterTime;
    private final Method setInShutDown;
    private final Object recorder;
    private final Thread shutdownHook;

    /** Initialises Flight Recorder. */
    JfrInternals() throws ReflectiveOperationException {
        counterTime = internal("JVM").getMethod("counterTime");
        setInShutDown = internal("PlatformRecorder").getDeclaredMethod("setInShutDown");
        setInShutDown.setAccessible(true);
        Field hook = internal("PlatformRecorder").getDeclaredField("shutdownHook");
        hook.setAccessible(true);

        jdk.jfr.FlightRecorder.getFlightRecorder();
        Class<?> access = internal("PrivateAccess");
        recorder = access.getMethod("getPlatformRecorder")
                .invoke(access.getMethod("getInstance").invoke(null));
        shutdownHook = (Thread) hook.get(recorder);
    }

    static void open(Module jfr, Instrumentation instrumentation) {
        Map<String, Set<Module>> opens = Map.of(PACKAGE, Set.of(JfrInternals.class.getModule()));
        instrumentation.redefineModule(jfr, Set.of(), Map.of(), opens, Set.of(), Map.of());
    }

    /** The clock that events are stamped with. */
    long ticks() {
        return (Long) call(counterTime);
    }

    /** Has recordings stop as they do at exit. On JDK 25 that keeps them for their {@code report-on-exit}. */
    void announceShutdown() {
        call(setInShutDown);
    }

    Thread shutdownHook() {
        return shutdownHook;
    }

    private Object call(Method method) {
        try {
            return method.invoke(recorder);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Class<?> internal(String name) throws ClassNotFoundException {
        return Class.forName(PACKAGE + "." + name, false, null);
    }
}
