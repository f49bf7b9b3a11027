package dev.rocprofsys.agent.weave;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Arrays;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * The first sort in a JVM settles its algorithm, and programs whose comparators break TimSort choose the other one in
 * {@code main}. ByteBuddy sorts as it starts. So while this is open, each sort reads the property afresh.
 */
final class UndecidedSort implements ClassFileTransformer, AutoCloseable {
    private static final String DECISION = "java/util/Arrays$LegacyMergeSort";
    private static final String PROPERTY = "java.util.Arrays.useLegacyMergeSort";

    private final Instrumentation instrumentation;
    private byte @Nullable [] untouched;

    UndecidedSort(Instrumentation instrumentation) throws UnmodifiableClassException {
        this.instrumentation = instrumentation;
        instrumentation.addTransformer(this, true);
        try {
            instrumentation.retransformClasses(Arrays.class);
        } finally {
            instrumentation.removeTransformer(this);
        }
    }

    /** {@link Arrays} as a run without this class is shown it. The JVM keeps the constants of an edit for good. */
    byte @Nullable [] untouched() {
        return untouched;
    }

    @Override
    public void close() throws UnmodifiableClassException {
        instrumentation.retransformClasses(Arrays.class);
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> loaded,
            ProtectionDomain domain,
            byte[] original) {
        if (loaded != Arrays.class) {
            return null;
        }
        untouched = original;
        ClassReader reader = OpenedClassReader.of(original, true);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(new Sorts(writer), 0);
        return writer.toByteArray();
    }

    private static final class Sorts extends ClassVisitor {
        Sorts(ClassVisitor next) {
            super(OpenedClassReader.ASM_API, next);
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] thrown) {
            MethodVisitor next = super.visitMethod(access, name, descriptor, signature, thrown);
            return name.equals("sort") ? new ReadsAfresh(next) : next;
        }
    }

    private static final class ReadsAfresh extends MethodVisitor {
        ReadsAfresh(MethodVisitor next) {
            super(OpenedClassReader.ASM_API, next);
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            if (owner.equals(DECISION)) {
                visitLdcInsn(PROPERTY);
                visitMethodInsn(
                        Opcodes.INVOKESTATIC, "java/lang/Boolean", "getBoolean", "(Ljava/lang/String;)Z", false);
            } else {
                super.visitFieldInsn(opcode, owner, name, descriptor);
            }
        }
    }
}
