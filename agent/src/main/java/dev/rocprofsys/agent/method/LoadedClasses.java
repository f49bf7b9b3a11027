package dev.rocprofsys.agent.method;

import dev.rocprofsys.core.Losses;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Traces methods of the classes that were loaded before the agent attached. */
public final class LoadedClasses {
    private final MethodTracing tracing;
    private final IdentityHashMap<ClassLoader, Boolean> seesApi = new IdentityHashMap<>();

    public LoadedClasses(MethodTracing tracing) {
        this.tracing = tracing;
    }

    public void weave(Instrumentation instrumentation, Losses losses) {
        Class<?>[] candidates = Arrays.<Class<?>>stream(instrumentation.getAllLoadedClasses())
                .filter(instrumentation::isModifiableClass)
                .filter(this::isCandidate)
                .toArray(Class<?>[]::new);
        try {
            instrumentation.retransformClasses(candidates);
        } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
            losses.disable("the methods of classes that were loaded already", e.toString());
        }
    }

    private boolean isCandidate(Class<?> type) {
        String path = type.getName().replace('.', '/');
        return !MethodTracing.isOffLimits(type.getModule(), type.getClassLoader(), path)
                && (tracing.mayMatchIn(type.getName()) || mentionsTraced(type.getClassLoader(), path));
    }

    /** Reads the class file. Retransforming every class to see it would stop the application for seconds. */
    private boolean mentionsTraced(@Nullable ClassLoader loader, String path) {
        if (loader == null
                || !seesApi.computeIfAbsent(
                        loader, any -> loader.getResource("dev/rocprofsys/api/Traced.class") != null)) {
            return false;
        }
        try (InputStream in = loader.getResourceAsStream(path + ".class")) {
            return in != null && MethodTracing.mentionsTraced(in.readAllBytes());
        } catch (IOException | RuntimeException unreadable) {
            return false;
        }
    }
}
