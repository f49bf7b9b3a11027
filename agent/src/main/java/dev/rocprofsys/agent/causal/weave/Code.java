package dev.rocprofsys.agent.causal.weave;

import dev.rocprofsys.agent.causal.CausalHook;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Edits the code of one method. It extends the frames that are there, since computing any would load classes. */
final class Code implements Opcodes {
    static final String OBJECT = "Ljava/lang/Object;";

    private static final String HOOK = Type.getInternalName(CausalHook.class);
    private static final int EXTRA_STACK = 4;

    final ClassNode type;
    final MethodNode method;
    private boolean changed;

    private Code(ClassNode type, MethodNode method) {
        this.type = type;
        this.method = method;
    }

    /** What is done to each method of a class. */
    interface Edit {
        void apply(Code code);
    }

    /** Returns null if no method has changed. */
    static byte @Nullable [] edit(byte[] original, Edit edit) {
        ClassReader reader = new ClassReader(original);
        ClassNode type = new ClassNode();
        reader.accept(type, ClassReader.EXPAND_FRAMES);
        boolean changed = false;
        for (MethodNode method : type.methods) {
            if (method.instructions.size() > 0) {
                Code code = new Code(type, method);
                edit.apply(code);
                method.maxStack += code.changed ? EXTRA_STACK : 0;
                changed |= code.changed;
            }
        }
        if (!changed) {
            return null;
        }
        // With the old constant pool first, attributes that ASM does not know stay valid.
        ClassWriter writer = new ClassWriter(reader, 0);
        type.accept(writer);
        return writer.toByteArray();
    }

    static InsnList list(AbstractInsnNode... instructions) {
        InsnList list = new InsnList();
        for (AbstractInsnNode instruction : instructions) {
            list.add(instruction);
        }
        return list;
    }

    static MethodInsnNode hook(String name, String descriptor) {
        return new MethodInsnNode(INVOKESTATIC, HOOK, name, descriptor);
    }

    static InsnList signal(int signal) {
        return list(new LdcInsnNode(signal), hook("signal", "(I)V"));
    }

    /** The first real instruction from this node on, past labels, lines and frames. */
    static @Nullable AbstractInsnNode instructionAt(@Nullable AbstractInsnNode node) {
        while (node != null && node.getOpcode() < 0) {
            node = node.getNext();
        }
        return node;
    }

    boolean has(int access) {
        return (method.access & access) != 0;
    }

    int version() {
        return type.version & 0xffff;
    }

    /** A copy, so that the code can be edited along the way. */
    AbstractInsnNode[] nodes() {
        return method.instructions.toArray();
    }

    void atStart(InsnList addition) {
        changed = true;
        method.instructions.insert(addition);
    }

    void before(AbstractInsnNode node, InsnList addition) {
        changed = true;
        method.instructions.insertBefore(node, addition);
    }

    void after(AbstractInsnNode node, InsnList addition) {
        changed = true;
        method.instructions.insert(node, addition);
    }

    void beforeReturns(Supplier<InsnList> addition) {
        for (AbstractInsnNode node : nodes()) {
            if (isReturn(node)) {
                before(node, addition.get());
            }
        }
    }

    /** The slot in which the next {@link #surround} keeps its object. */
    int nextSlot() {
        return method.maxLocals;
    }

    /**
     * Makes the code {@code Object x = ...; try { ... } finally { ... }}.
     *
     * @param from the node after which it begins, or null for the method's start
     * @param entry stores an object in {@link #nextSlot}
     * @param exit leaves the stack as it is, and is told whether an exception is on it
     * @return where the {@code try} begins
     */
    LabelNode surround(@Nullable AbstractInsnNode from, InsnList entry, Exit exit) {
        int slot = method.maxLocals++;
        LabelNode start = new LabelNode();
        entry.add(start);
        if (from == null) {
            atStart(entry);
        } else {
            after(from, entry);
        }
        LabelNode handler = new LabelNode();
        LabelNode covered = start;
        for (AbstractInsnNode node = start; node != null; node = node.getNext()) {
            if (node instanceof FrameNode frame) {
                frame.local = withObject(frame.local, slot);
            } else if (isReturn(node)) {
                before(node, exit.code(new VarInsnNode(ALOAD, slot), false));
                cover(covered, node, handler);
                covered = new LabelNode();
                after(node, list(covered));
            }
        }
        method.instructions.add(handler);
        if (instructionAt(covered) != null) {
            cover(covered, handler, handler);
        }
        if (version() >= V1_6) {
            Object[] locals = withObject(List.of(), slot).toArray();
            method.instructions.add(
                    new FrameNode(F_NEW, locals.length, locals, 1, new Object[] {"java/lang/Throwable"}));
        }
        method.instructions.add(exit.code(new VarInsnNode(ALOAD, slot), true));
        method.instructions.add(new InsnNode(ATHROW));
        return start;
    }

    /** The {@code finally} of {@link #surround}. */
    interface Exit {
        InsnList code(AbstractInsnNode loadObject, boolean throwing);
    }

    /** Declared last, so that the method's own handlers come first. */
    private void cover(LabelNode start, AbstractInsnNode until, LabelNode handler) {
        LabelNode end = new LabelNode();
        before(until, list(end));
        method.tryCatchBlocks.add(new TryCatchBlockNode(start, end, handler, null));
    }

    private static boolean isReturn(AbstractInsnNode node) {
        return node.getOpcode() >= IRETURN && node.getOpcode() <= RETURN;
    }

    private static List<Object> withObject(List<Object> locals, int slot) {
        int used = 0;
        for (Object local : locals) {
            used += LONG.equals(local) || DOUBLE.equals(local) ? 2 : 1;
        }
        List<Object> extended = new ArrayList<>(locals);
        extended.addAll(Collections.nCopies(slot - used, TOP));
        extended.add("java/lang/Object");
        return extended;
    }
}
