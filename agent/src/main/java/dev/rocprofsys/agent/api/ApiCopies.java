package dev.rocprofsys.agent.api;

import dev.rocprofsys.agent.bridge.Hook;
import dev.rocprofsys.core.Messages;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the copies of the API that were loaded earlier of an agent that has attached, or has left. */
public final class ApiCopies {
    private ApiCopies() {}

    public static void connect(@Nullable ApiCalls calls, Instrumentation instrumentation) {
        Hook.attachedApi = calls;
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (type.getName().equals("dev.rocprofsys.api.Profiler")) {
                reconnect(type, instrumentation);
            }
        }
    }

    private static void reconnect(Class<?> profiler, Instrumentation instrumentation) {
        try {
            Map<String, Set<Module>> opens = Map.of(profiler.getPackageName(), Set.of(ApiCopies.class.getModule()));
            instrumentation.redefineModule(profiler.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
            Method reconnect = profiler.getDeclaredMethod("reconnect");
            reconnect.setAccessible(true);
            reconnect.invoke(null);
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            Messages.warn("Cannot reach a copy of the API: " + e);
        }
    }
}
