package dev.rocprofsys.agent.method;

import dev.rocprofsys.core.secrets.Secrets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import net.bytebuddy.jar.asm.AnnotationVisitor;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;

/** What has to be known of a method before weaving it. A first pass over the class file collects it. */
final class MethodFacts extends MethodVisitor {
    private static final int WITHOUT_OWN_CODE = Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE | Opcodes.ACC_BRIDGE;

    final String name;
    final String descriptor;
    final boolean isStatic;

    /** The slots of variables with names like {@code password}, where the class was compiled with names. */
    final BitSet secretSlots = new BitSet();

    boolean annotated;
    int maxLocals;
    int superCalls;
    int id;

    private final SuperCall superCall = new SuperCall();
    private final boolean findSecrets;

    private MethodFacts(int access, String name, String descriptor, boolean findSecrets) {
        super(OpenedClassReader.ASM_API);
        this.name = name;
        this.descriptor = descriptor;
        this.isStatic = (access & Opcodes.ACC_STATIC) != 0;
        this.findSecrets = findSecrets;
    }

    static List<MethodFacts> of(ClassReader reader, boolean findSecrets) {
        List<MethodFacts> methods = new ArrayList<>();
        reader.accept(
                new ClassVisitor(OpenedClassReader.ASM_API) {
                    @Override
                    public @Nullable MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] thrown) {
                        // Such as access$000 and $jacocoInit, which a tool has added.
                        boolean plumbing = (access & Opcodes.ACC_SYNTHETIC) != 0
                                && (name.startsWith("access$") || name.startsWith("$"));
                        if ((access & WITHOUT_OWN_CODE) != 0 || plumbing) {
                            return null;
                        }
                        MethodFacts method = new MethodFacts(access, name, descriptor, findSecrets);
                        methods.add(method);
                        return method;
                    }
                },
                ClassReader.SKIP_FRAMES | (findSecrets ? 0 : ClassReader.SKIP_DEBUG));
        return methods;
    }

    boolean isConstructor() {
        return name.equals("<init>");
    }

    @Override
    public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
        annotated |= annotation.equals(MethodTracing.TRACED);
        return null;
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
        superCall.noteTypeInstruction(opcode);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String method, String methodDescriptor, boolean isInterface) {
        superCalls += superCall.is(method) ? 1 : 0;
    }

    @Override
    public void visitLocalVariable(String variable, String type, String signature, Label start, Label end, int slot) {
        if (findSecrets && Secrets.isSecretKey(variable)) {
            secretSlots.set(slot);
        }
    }

    @Override
    public void visitMaxs(int stack, int locals) {
        maxLocals = locals;
    }

    /** Tells a constructor's call of {@code super} or {@code this} from those that initialize the objects it makes. */
    static final class SuperCall {
        private int uninitialized;

        void noteTypeInstruction(int opcode) {
            uninitialized += opcode == Opcodes.NEW ? 1 : 0;
        }

        boolean is(String calledMethod) {
            if (!calledMethod.equals("<init>")) {
                return false;
            }
            boolean ofThis = uninitialized == 0;
            uninitialized = Math.max(0, uninitialized - 1);
            return ofThis;
        }
    }
}
