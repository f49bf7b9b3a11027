package dev.rocprofsys.agent.method;

import dev.rocprofsys.agent.bridge.MethodHook;
import dev.rocprofsys.core.secrets.Secrets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.utility.OpenedClassReader;

/**
 * Makes a method {@code long token = enter(id); try { ... } finally { exit(token, id); }}. It uses ByteBuddy's ASM and
 * not its advice, which cannot see an exception leave a constructor, and has to resolve the types of each class.
 *
 * <p>The token has a slot after the method's own, and the handler needs no other, so no frame has to be computed. A
 * constructor is entered after its super call, which the JVM lets no handler cover.
 */
final class MethodWeaver extends MethodVisitor implements Opcodes {
    private static final String HOOK = Type.getInternalName(MethodHook.class);

    /** A copy of a wide result, the token and an index. */
    private static final int EXTRA_STACK = 5;

    private final MethodFacts method;
    private final boolean hasFrames;
    private final boolean withValues;
    private final int token;
    private final Label start = new Label();
    private final MethodFacts.SuperCall superCall = new MethodFacts.SuperCall();
    private boolean entered;

    private MethodWeaver(MethodVisitor next, MethodFacts method, boolean hasFrames, boolean withValues) {
        super(OpenedClassReader.ASM_API, next);
        this.method = method;
        this.hasFrames = hasFrames;
        this.withValues = withValues;
        this.token = method.maxLocals;
    }

    /** The methods are keyed by name and descriptor. */
    static byte[] weave(ClassReader reader, Map<String, MethodFacts> methods, boolean withValues) {
        ClassWriter writer = new ClassWriter(reader, 0);
        boolean hasFrames = reader.readUnsignedShort(6) >= V1_6;
        reader.accept(
                new ClassVisitor(OpenedClassReader.ASM_API, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] thrown) {
                        MethodVisitor next = super.visitMethod(access, name, descriptor, signature, thrown);
                        MethodFacts method = methods.get(name + descriptor);
                        return method == null ? next : new MethodWeaver(next, method, hasFrames, withValues);
                    }
                },
                ClassReader.EXPAND_FRAMES);
        return writer.toByteArray();
    }

    @Override
    public void visitCode() {
        super.visitCode();
        if (!method.isConstructor()) {
            enter();
        }
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
        superCall.noteTypeInstruction(opcode);
        super.visitTypeInsn(opcode, type);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        if (!entered && superCall.is(name)) {
            enter();
        }
    }

    @Override
    public void visitFrame(int type, int localCount, Object[] locals, int stackCount, Object[] stack) {
        List<Object> frame = new ArrayList<>(Arrays.asList(locals).subList(0, localCount));
        if (method.isConstructor() && entered == frame.contains(UNINITIALIZED_THIS)) {
            throw new IllegalStateException("a constructor jumps across its super call");
        }
        Object[] extended = entered ? withToken(frame) : frame.toArray();
        super.visitFrame(type, extended.length, extended, stackCount, stack);
    }

    @Override
    public void visitInsn(int opcode) {
        if (opcode >= IRETURN && opcode <= RETURN) {
            if (withValues && opcode != RETURN) {
                Type result = Type.getReturnType(method.descriptor);
                super.visitInsn(result.getSize() == 2 ? DUP2 : DUP);
                passValue(result, MethodHook.RESULT, Secrets.isSecretKey(method.name));
            }
            call("exit", "(JI)V", method.id);
        }
        super.visitInsn(opcode);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
        Label handler = new Label();
        super.visitLabel(handler);
        // Declared last, so that the method's own handlers come first.
        super.visitTryCatchBlock(start, handler, handler, null);
        if (hasFrames) {
            Object[] locals = withToken(new ArrayList<>());
            super.visitFrame(F_NEW, locals.length, locals, 1, new Object[] {"java/lang/Throwable"});
        }
        call("exit", "(Ljava/lang/Throwable;JI)Ljava/lang/Throwable;", method.id);
        super.visitInsn(ATHROW);
        super.visitMaxs(maxStack + EXTRA_STACK, maxLocals + 2);
    }

    private void enter() {
        entered = true;
        super.visitLdcInsn(method.id);
        super.visitMethodInsn(INVOKESTATIC, HOOK, "enter", "(I)J", false);
        super.visitVarInsn(LSTORE, token);
        super.visitLabel(start);
        if (withValues) {
            int slot = method.isStatic ? 0 : 1;
            Type[] parameters = Type.getArgumentTypes(method.descriptor);
            for (int i = 0; i < parameters.length; slot += parameters[i++].getSize()) {
                super.visitVarInsn(parameters[i].getOpcode(ILOAD), slot);
                passValue(parameters[i], i, method.secretSlots.get(slot) || Secrets.isSecretKey(method.name));
            }
        }
    }

    /** Hands over the top of the stack. */
    private void passValue(Type type, int index, boolean secret) {
        if (secret && type.getSort() >= Type.ARRAY) {
            super.visitInsn(POP);
            super.visitLdcInsn(Secrets.MASK);
        } else if (type.getSort() < Type.ARRAY) {
            String box = boxOf(type);
            super.visitMethodInsn(INVOKESTATIC, box, "valueOf", "(" + type.getDescriptor() + ")L" + box + ";", false);
        }
        call("value", "(Ljava/lang/Object;JI)V", index);
    }

    private void call(String name, String descriptor, int number) {
        super.visitVarInsn(LLOAD, token);
        super.visitLdcInsn(number);
        super.visitMethodInsn(INVOKESTATIC, HOOK, name, descriptor, false);
    }

    private Object[] withToken(List<Object> locals) {
        int slots = 0;
        for (Object local : locals) {
            slots += LONG.equals(local) || DOUBLE.equals(local) ? 2 : 1;
        }
        locals.addAll(Collections.nCopies(token - slots, TOP));
        locals.add(LONG);
        return locals.toArray();
    }

    private static String boxOf(Type primitive) {
        String name = primitive.getClassName();
        return switch (primitive.getSort()) {
            case Type.INT -> "java/lang/Integer";
            case Type.CHAR -> "java/lang/Character";
            default -> "java/lang/" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
        };
    }
}
