package dev.rocprofsys.agent.jna;

import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.nativebridge.JnaProperties;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Cuts the three ties between a class of JNA's and the application. Its logging goes, since the first logger fixes the
 * JVM's log manager. Its system properties become {@link JnaProperties}. Its cleaner becomes an {@link AgentThread}.
 */
final class JnaIsolation extends ClassVisitor {
    private static final String LOGGING = "java/util/logging/";
    private static final String THREAD = Type.getInternalName(Thread.class);
    private static final String AGENT_THREAD = Type.getInternalName(AgentThread.class);
    private static final Set<String> PROPERTY_METHODS =
            Set.of("java/lang/System.getProperty", "java/lang/System.setProperty", "java/lang/Boolean.getBoolean");

    private boolean thread;

    JnaIsolation(ClassVisitor next) {
        super(Opcodes.ASM9, next);
    }

    @Override
    public void visit(
            int version, int access, String name, @Nullable String signature, String parent, String[] interfaces) {
        thread = parent.equals(THREAD);
        super.visit(version, access, name, signature, thread ? AGENT_THREAD : parent, interfaces);
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        return new Calls(super.visitMethod(access, name, descriptor, signature, exceptions));
    }

    private final class Calls extends MethodVisitor {
        Calls(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            if (owner.startsWith(LOGGING)) {
                super.visitInsn(Opcodes.ACONST_NULL);
            } else {
                super.visitFieldInsn(opcode, owner, name, descriptor);
            }
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean onInterface) {
            if (owner.startsWith(LOGGING)) {
                skipCall(opcode, descriptor);
            } else {
                super.visitMethodInsn(opcode, redirect(owner, name), name, descriptor, onInterface);
            }
        }

        private String redirect(String owner, String method) {
            if (PROPERTY_METHODS.contains(owner + "." + method)) {
                return Type.getInternalName(JnaProperties.class);
            }
            return thread && owner.equals(THREAD) && method.equals("<init>") ? AGENT_THREAD : owner;
        }

        /** The logging methods take objects only, and return nothing, a boolean or an object. */
        private void skipCall(int opcode, String descriptor) {
            int operands = Type.getArgumentCount(descriptor) + (opcode == Opcodes.INVOKESTATIC ? 0 : 1);
            for (int i = 0; i < operands; i++) {
                super.visitInsn(Opcodes.POP);
            }
            int result = Type.getReturnType(descriptor).getSort();
            if (result != Type.VOID) {
                super.visitInsn(result == Type.BOOLEAN ? Opcodes.ICONST_0 : Opcodes.ACONST_NULL);
            }
        }
    }
}
