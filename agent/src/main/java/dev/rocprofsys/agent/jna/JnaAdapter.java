package dev.rocprofsys.agent.jna;

import java.lang.module.ModuleDescriptor;
import java.util.Set;
import java.util.function.UnaryOperator;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;

/** The private loader creates this before it defines the first of JNA's classes, and passes each of them through it. */
public final class JnaAdapter implements UnaryOperator<byte[]> {
    private static final int FIRST_JDK_TO_RESTRICT_JNI = 24;

    public JnaAdapter() {
        if (Runtime.version().feature() >= FIRST_JDK_TO_RESTRICT_JNI) {
            grantNativeAccess();
        }
    }

    @Override
    public byte[] apply(byte[] original) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(original).accept(new JnaIsolation(writer), 0);
        return writer.toByteArray();
    }

    /** Unnamed modules share one grant, which would reach the application. So JNA gets a module of its own. */
    private static void grantNativeAccess() {
        ModuleDescriptor descriptor = ModuleDescriptor.newAutomaticModule("dev.rocprofsys.jna")
                .packages(Set.of("com.sun.jna", "com.sun.jna.internal", "com.sun.jna.ptr"))
                .build();
        JavaLangAccess jdk = SharedSecrets.getJavaLangAccess();
        Module module = jdk.defineModule(JnaAdapter.class.getClassLoader(), descriptor, null);
        jdk.addReads(module, Object.class.getModule());
        jdk.addReadsAllUnnamed(module);
        jdk.addEnableNativeAccess(module);
    }
}
