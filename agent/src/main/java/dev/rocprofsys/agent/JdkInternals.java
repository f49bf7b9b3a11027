package dev.rocprofsys.agent;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jdk.internal.access.SharedSecrets;

/** The JDK's private services. They are exported to the agent's loader alone, so the application gains no access. */
final class JdkInternals {
    private static final String BRIDGE = "java.lang.RocprofsysHook";

    private static final String METHOD_BRIDGE = "java.lang.RocprofsysMethodHook";

    /** The last slot. The application's hooks run, and are joined, in slot 1. */
    private static final int FINALIZER_SLOT = 9;

    JdkInternals(Instrumentation instrumentation) {
        exportToAgent(instrumentation);
    }

    static void exportToAgent(Instrumentation instrumentation) {
        Set<Module> agent = Set.of(JdkInternals.class.getModule());
        instrumentation.redefineModule(
                Object.class.getModule(),
                Set.of(),
                Map.of("jdk.internal.access", agent, "jdk.internal.misc", agent, "jdk.internal.reflect", agent),
                Map.of(),
                Set.of(),
                Map.of());
    }

    static boolean isBridgeDefined() {
        return Class.forName(Object.class.getModule(), BRIDGE) != null;
    }

    /** Appending to the boot class path would print a warning and cost the application its shared classes. */
    void defineBridge() throws IOException {
        define(BRIDGE);
        define(METHOD_BRIDGE);
    }

    void defineCausalBridge() throws IOException {
        define("java.lang.RocprofsysCausalHook");
    }

    private static void define(String name) throws IOException {
        try (InputStream in =
                JdkInternals.class.getClassLoader().getResourceAsStream(name.replace('.', '/') + ".class")) {
            byte[] bytes = Objects.requireNonNull(in).readAllBytes();
            SharedSecrets.getJavaLangAccess().defineClass(null, name, bytes, null, null);
        }
    }

    void runAfterShutdownHooks(Runnable finalizer) {
        SharedSecrets.getJavaLangAccess().registerShutdownHook(FINALIZER_SLOT, false, finalizer);
    }
}
