package dev.rocprofsys.agent.jna;

import java.lang.module.ModuleDescriptor;
import java.util.Set;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;

/** Lets a library of ours load native code without the JVM's warning. */
public final class NativeAccess {
    private static final int FIRST_JDK_TO_RESTRICT_JNI = 24;

    private NativeAccess() {}

    /**
     * Unnamed modules share one grant, which would reach the application. So the packages get a module of their own,
     * which must happen before any of their classes loads.
     */
    public static void grant(String moduleName, Set<String> packages) {
        if (Runtime.version().feature() < FIRST_JDK_TO_RESTRICT_JNI) {
            return;
        }
        ModuleDescriptor descriptor = ModuleDescriptor.newAutomaticModule(moduleName)
                .packages(packages)
                .build();
        JavaLangAccess jdk = SharedSecrets.getJavaLangAccess();
        Module module = jdk.defineModule(NativeAccess.class.getClassLoader(), descriptor, null);
        jdk.addReads(module, Object.class.getModule());
        jdk.addReadsAllUnnamed(module);
        jdk.addEnableNativeAccess(module);
    }
}
