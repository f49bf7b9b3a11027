package dev.rocprofsys.agent.method;

import dev.rocprofsys.agent.bytecode.ApplicationClasses;
import dev.rocprofsys.agent.bytecode.LoadingClass;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.method.MethodSelection;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.Arrays;
import java.util.IdentityHashMap;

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
        return !ApplicationClasses.isOffLimits(type.getModule(), type.getClassLoader(), path)
                && (tracing.mayMatchIn(type.getName()) || mentionsTraced(type, path));
    }

    /** Reads the class file. Retransforming every class to see it would stop the application for seconds. */
    private boolean mentionsTraced(Class<?> type, String path) {
        ClassLoader loader = type.getClassLoader();
        if (loader == null
                || !seesApi.computeIfAbsent(
                        loader, any -> any.getResource("dev/rocprofsys/api/Traced.class") != null)) {
            return false;
        }
        try (InputStream in = loader.getResourceAsStream(path + ".class")) {
            return in != null
                    && new LoadingClass(type.getName(), type.getModule(), loader, null, false, in.readAllBytes())
                            .mentions(MethodSelection.TRACED);
        } catch (IOException | RuntimeException unreadable) {
            return false;
        }
    }
}
