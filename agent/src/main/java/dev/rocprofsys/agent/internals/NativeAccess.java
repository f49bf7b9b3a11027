package dev.rocprofsys.agent.internals;

import java.lang.module.ModuleDescriptor;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;
import org.jspecify.annotations.Nullable;

/** Lets a library of ours load native code without the JVM's warning. */
public final class NativeAccess {
    private static final int FIRST_JDK_TO_RESTRICT_JNI = 24;

    /** A grant that a full heap cuts short is repeated, and no module can be defined twice. */
    private static final Map<String, @Nullable Module> MODULES = new HashMap<>();

    private NativeAccess() {}

    /**
     * Unnamed modules share one grant, which would reach the application. So the packages get a module of their own,
     * which must happen before any of their classes loads.
     */
    public static synchronized void grant(String moduleName, Set<String> packages) {
        if (Runtime.version().feature() < FIRST_JDK_TO_RESTRICT_JNI) {
            return;
        }
        ModuleDescriptor descriptor = ModuleDescriptor.newAutomaticModule(moduleName)
                .packages(packages)
                .build();
        JavaLangAccess jdk = SharedSecrets.getJavaLangAccess();
        // Makes the entry first, so that filling it needs no heap.
        Module module = MODULES.putIfAbsent(moduleName, null);
        if (module == null) {
            module = jdk.defineModule(NativeAccess.class.getClassLoader(), descriptor, null);
            MODULES.put(moduleName, module);
        }
        jdk.addReads(module, Object.class.getModule());
        jdk.addReadsAllUnnamed(module);
        try {
            // By name, since its return type changed in JDK 26.
            JavaLangAccess.class
                    .getMethod("addEnableNativeAccess", Module.class)
                    .invoke(jdk, module);
        } catch (ReflectiveOperationException e) {
            if (e.getCause() instanceof OutOfMemoryError full) {
                throw full;
            }
            throw new LinkageError("this JDK grants native access in another way: " + e, e);
        }
    }
}
