package dev.rocprofsys.agent.internals;

import java.io.FileDescriptor;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jdk.internal.access.SharedSecrets;

/** The JDK's private services. They are exported to the agent's loader alone, so the application gains no access. */
public final class JdkInternals {
    private static final String PREFIX = "java.lang.Rocprofsys";

    /** The classes of the package {@code bridge}, each after its superclass. */
    private static final String BRIDGE = "Hook Interceptor ThreadEvents ParkEvents SynchronizerEvents MonitorEvents"
            + " NativeCalls PairSort SocketEvents FileEvents ProcessEvents PoolEvents LibraryPoolEvents ForkJoinEvents StageEvents"
            + " SparkEvents OperationEvents HaltEvents MeetingEvents MethodHook CausalHook";

    // The last two slots of the JDK's shutdown. The application's hooks run, and are joined, in slot 1.
    private static final int BEFORE_FINALIZER_SLOT = 8;
    private static final int FINALIZER_SLOT = 9;

    public JdkInternals(Instrumentation instrumentation) {
        exportToAgent(instrumentation);
    }

    public static void exportToAgent(Instrumentation instrumentation) {
        Set<Module> agent = Set.of(JdkInternals.class.getModule());
        instrumentation.redefineModule(
                Object.class.getModule(),
                Set.of(),
                Map.of("jdk.internal.access", agent, "jdk.internal.misc", agent, "jdk.internal.reflect", agent),
                Map.of(),
                Set.of(),
                Map.of());
    }

    public static boolean isBridgeDefined() {
        return Class.forName(Object.class.getModule(), PREFIX + "Hook") != null;
    }

    /** Appending to the boot class path would print a warning and cost the application its shared classes. */
    public void defineBridge() throws IOException {
        for (String name : BRIDGE.split(" ", -1)) {
            define(PREFIX + name);
        }
    }

    private static void define(String name) throws IOException {
        try (InputStream in =
                JdkInternals.class.getClassLoader().getResourceAsStream(name.replace('.', '/') + ".class")) {
            byte[] bytes = Objects.requireNonNull(in).readAllBytes();
            SharedSecrets.getJavaLangAccess().defineClass(null, name, bytes, null, null);
        }
    }

    public void runAfterShutdownHooks(Runnable finalizer) {
        SharedSecrets.getJavaLangAccess().registerShutdownHook(FINALIZER_SLOT, false, finalizer);
    }

    /** For one step that comes after the application's hooks, and that the finalizer's time limit must not cut short. */
    public static void runBeforeFinalizer(Runnable step) {
        SharedSecrets.getJavaLangAccess().registerShutdownHook(BEFORE_FINALIZER_SLOT, false, step);
    }

    public static void exportToAgent(Module module, String packageName) {
        SharedSecrets.getJavaLangAccess().addExports(module, packageName, JdkInternals.class.getModule());
    }

    public static int numberOf(FileDescriptor descriptor) {
        return SharedSecrets.getJavaIOFileDescriptorAccess().get(descriptor);
    }
}
