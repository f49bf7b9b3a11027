package dev.rocprofsys.agent.weave;

import dev.rocprofsys.agent.bridge.PairSort;
import net.bytebuddy.utility.OpenedClassReader;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Begins {@code Arrays.sort} with a call of {@link PairSort}. A hook would not do, as none can skip its method cheaply. */
final class PairSortCall extends ClassVisitor {
    static final String ARRAYS = "java/util/Arrays";

    private PairSortCall(ClassVisitor next) {
        super(OpenedClassReader.ASM_API, next);
    }

    static byte[] addTo(byte[] arrays) {
        ClassReader reader = OpenedClassReader.of(arrays, true);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(new PairSortCall(writer), 0);
        return writer.toByteArray();
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        MethodVisitor next = super.visitMethod(access, name, descriptor, signature, thrown);
        if (!name.equals("sort") || !descriptor.equals("([Ljava/lang/Object;)V")) {
            return next;
        }
        return new MethodVisitor(api, next) {
            @Override
            public void visitCode() {
                super.visitCode();
                Label unsorted = new Label();
                visitVarInsn(Opcodes.ALOAD, 0);
                visitMethodInsn(
                        Opcodes.INVOKESTATIC,
                        Type.getInternalName(PairSort.class),
                        "sorts",
                        "([Ljava/lang/Object;)Z",
                        false);
                visitJumpInsn(Opcodes.IFEQ, unsorted);
                visitInsn(Opcodes.RETURN);
                visitLabel(unsorted);
                visitFrame(Opcodes.F_SAME, 0, null, 0, null);
            }
        };
    }
}
