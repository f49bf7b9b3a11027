package dev.rocprofsys.agent.children;

import dev.rocprofsys.agent.bridge.Hook;
import dev.rocprofsys.core.Losses;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Map;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;

/**
 * Lets {@link Hook#spawning} replace a child's command and environment, below {@link ProcessBuilder}, whose own copies
 * the application can see. A probe cannot do that, since it only watches.
 */
final class SpawnWeaving implements ClassFileTransformer {
    // The parameters of the woven method, which the hook gets as an array.
    static final int COMMAND = 0;
    static final int ENVIRONMENT = 1;
    static final int FOLDER = 2;
    static final int REDIRECTS = 3;
    static final int REDIRECT_ERROR_STREAM = 4;

    private static final String TYPE = "java/lang/ProcessImpl";
    private static final String METHOD = "start([Ljava/lang/String;Ljava/util/Map;Ljava/lang/String;"
            + "[Ljava/lang/ProcessBuilder$Redirect;Z)Ljava/lang/Process;";

    private final Losses losses;

    SpawnWeaving(Losses losses) {
        this.losses = losses;
    }

    /** The class usually loads at the first spawn, so a JVM that has no children never loads ASM. */
    void install(Instrumentation instrumentation) throws UnmodifiableClassException {
        instrumentation.addTransformer(this, true);
        String name = TYPE.replace('/', '.');
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (type.getName().equals(name)) {
                instrumentation.retransformClasses(type);
            }
        }
    }

    @Override
    public byte @Nullable [] transform(
            ClassLoader loader, @Nullable String name, Class<?> loaded, ProtectionDomain domain, byte[] bytes) {
        try {
            return TYPE.equals(name) ? Visitor.weave(bytes) : null;
        } catch (RuntimeException e) {
            losses.disable(Family.FEATURE, e.toString());
            return null;
        }
    }

    private static final class Visitor extends ClassVisitor {
        private boolean found;

        private Visitor(ClassVisitor next) {
            super(Opcodes.ASM9, next);
        }

        static byte[] weave(byte[] original) {
            ClassReader reader = OpenedClassReader.of(original, true);
            ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
            Visitor visitor = new Visitor(writer);
            reader.accept(visitor, 0);
            if (!visitor.found) {
                throw new IllegalStateException("this version has no " + TYPE + "." + METHOD);
            }
            return writer.toByteArray();
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] thrown) {
            MethodVisitor next = super.visitMethod(access, name, descriptor, signature, thrown);
            if (!METHOD.equals(name + descriptor)) {
                return next;
            }
            found = true;
            return new MethodVisitor(api, next) {
                @Override
                public void visitCode() {
                    super.visitCode();
                    callHook(next);
                    assignFromResult(next, COMMAND, String[].class);
                    assignFromResult(next, ENVIRONMENT, Map.class);
                    next.visitInsn(Opcodes.POP);
                }
            };
        }

        /** {@code (Object[]) Hook.spawning.apply(new Object[] {command, environment, ...})} */
        private static void callHook(MethodVisitor code) {
            String operator = "java/util/function/UnaryOperator";
            code.visitFieldInsn(Opcodes.GETSTATIC, Type.getInternalName(Hook.class), "spawning", "L" + operator + ";");
            code.visitIntInsn(Opcodes.BIPUSH, REDIRECT_ERROR_STREAM + 1);
            code.visitTypeInsn(Opcodes.ANEWARRAY, "java/lang/Object");
            for (int parameter = COMMAND; parameter <= REDIRECT_ERROR_STREAM; parameter++) {
                code.visitInsn(Opcodes.DUP);
                code.visitIntInsn(Opcodes.BIPUSH, parameter);
                if (parameter == REDIRECT_ERROR_STREAM) {
                    code.visitVarInsn(Opcodes.ILOAD, parameter);
                    code.visitMethodInsn(
                            Opcodes.INVOKESTATIC, "java/lang/Boolean", "valueOf", "(Z)Ljava/lang/Boolean;", false);
                } else {
                    code.visitVarInsn(Opcodes.ALOAD, parameter);
                }
                code.visitInsn(Opcodes.AASTORE);
            }
            code.visitMethodInsn(
                    Opcodes.INVOKEINTERFACE, operator, "apply", "(Ljava/lang/Object;)Ljava/lang/Object;", true);
            code.visitTypeInsn(Opcodes.CHECKCAST, Type.getInternalName(Object[].class));
        }

        private static void assignFromResult(MethodVisitor code, int parameter, Class<?> type) {
            code.visitInsn(Opcodes.DUP);
            code.visitIntInsn(Opcodes.BIPUSH, parameter);
            code.visitInsn(Opcodes.AALOAD);
            code.visitTypeInsn(Opcodes.CHECKCAST, Type.getInternalName(type));
            code.visitVarInsn(Opcodes.ASTORE, parameter);
        }
    }
}
