package dev.rocprofsys.agent.bytecode;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Edits the code of one method. It extends the frames that are there, since computing any would load classes. */
public final class Code implements Opcodes {
    public static final String OBJECT = "Ljava/lang/Object;";

    /** A copy of a wide result, a token and an index. */
    private static final int EXTRA_STACK = 5;

    public final ClassNode type;
    public final MethodNode method;
    private boolean changed;

    private Code(ClassNode type, MethodNode method) {
        this.type = type;
        this.method = method;
    }

    /**
     * Returns null if no method has changed. A method that would grow too large stays as it is, and {@code spared} is
     * told its name and why.
     */
    public static byte @Nullable [] edit(byte[] original, MethodEdit edit, BiConsumer<String, String> spared) {
        Set<String> tooLarge = new HashSet<>();
        while (true) {
            try {
                return edit(original, edit, tooLarge);
            } catch (MethodTooLargeException e) {
                if (!tooLarge.add(e.getMethodName() + e.getDescriptor())) {
                    throw e;
                }
                String method = e.getClassName().replace('/', '.') + "." + e.getMethodName();
                spared.accept(method, "it would grow past the JVM's limit of 64 KB");
            }
        }
    }

    /** Returns null if no method has changed. The methods to leave alone are given by name and descriptor. */
    public static byte @Nullable [] edit(byte[] original, MethodEdit edit, Set<String> leftAlone) {
        ClassReader reader = OpenedClassReader.of(original, true);
        ClassNode type = new ClassNode();
        reader.accept(type, ClassReader.EXPAND_FRAMES);
        boolean changed = false;
        for (MethodNode method : type.methods) {
            if (method.instructions.size() > 0 && !leftAlone.contains(method.name + method.desc)) {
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

    public static InsnList list(AbstractInsnNode... instructions) {
        InsnList list = new InsnList();
        for (AbstractInsnNode instruction : instructions) {
            list.add(instruction);
        }
        return list;
    }

    /** A call of a static method of the bridge. */
    public static MethodInsnNode call(Class<?> bridge, String name, String descriptor) {
        return new MethodInsnNode(INVOKESTATIC, Type.getInternalName(bridge), name, descriptor);
    }

    /** The first real instruction from this node on, past labels, lines and frames. */
    public static @Nullable AbstractInsnNode instructionAt(@Nullable AbstractInsnNode node) {
        while (node != null && node.getOpcode() < 0) {
            node = node.getNext();
        }
        return node;
    }

    public String className() {
        return type.name.replace('/', '.');
    }

    public boolean isConstructor() {
        return method.name.equals("<init>");
    }

    /**
     * A constructor's call of {@code super} or {@code this}, which no handler may cover. Null unless there is just one,
     * with all before it leading to it.
     */
    public @Nullable AbstractInsnNode superCall() {
        if (!isConstructor()) {
            return null;
        }
        List<AbstractInsnNode> calls = new ArrayList<>();
        int uninitialized = 0;
        for (AbstractInsnNode node : nodes()) {
            if (node.getOpcode() == NEW) {
                uninitialized++;
            } else if (node instanceof MethodInsnNode call && call.name.equals("<init>") && --uninitialized < 0) {
                uninitialized = 0;
                calls.add(call);
            } else if (node instanceof FrameNode frame && frame.local.contains(UNINITIALIZED_THIS) != calls.isEmpty()) {
                return null;
            }
        }
        return calls.size() == 1 ? calls.get(0) : null;
    }

    /** Variables that are written before they are read, with no branch between, and so need no frame to know them. */
    int newSlots(int count) {
        method.maxLocals += count;
        return method.maxLocals - count;
    }

    void replace(AbstractInsnNode node, AbstractInsnNode replacement) {
        changed = true;
        method.instructions.set(node, replacement);
    }

    public boolean has(int access) {
        return (method.access & access) != 0;
    }

    public int version() {
        return type.version & 0xffff;
    }

    /** A copy, so that the code can be edited along the way. */
    public AbstractInsnNode[] nodes() {
        return method.instructions.toArray();
    }

    private void atStart(InsnList addition) {
        changed = true;
        method.instructions.insert(addition);
    }

    public void before(AbstractInsnNode node, InsnList addition) {
        changed = true;
        method.instructions.insertBefore(node, addition);
    }

    public void after(AbstractInsnNode node, InsnList addition) {
        changed = true;
        method.instructions.insert(node, addition);
    }

    public void beforeReturns(Supplier<InsnList> addition) {
        for (AbstractInsnNode node : nodes()) {
            if (isReturn(node)) {
                before(node, addition.get());
            }
        }
    }

    /** The slot in which the next {@link #surround} keeps its value. */
    public int nextSlot() {
        return method.maxLocals;
    }

    /**
     * Makes the code {@code T x = ...; try { ... } finally { ... }}.
     *
     * @param from the node after which it begins, or null for the method's start
     * @param held the type of the value: an object or a {@code long}
     * @param entry stores the value in {@link #nextSlot}
     * @param exit leaves the stack as it is, and is told whether an exception is on it
     * @return where the {@code try} begins
     */
    public LabelNode surround(@Nullable AbstractInsnNode from, Type held, InsnList entry, Exit exit) {
        int slot = method.maxLocals;
        int load = held.getOpcode(ILOAD);
        method.maxLocals += held.getSize();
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
                frame.local = with(held, frame.local, slot);
            } else if (isReturn(node)) {
                before(node, exit.code(new VarInsnNode(load, slot), false));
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
            Object[] locals = with(held, List.of(), slot).toArray();
            method.instructions.add(
                    new FrameNode(F_NEW, locals.length, locals, 1, new Object[] {"java/lang/Throwable"}));
        }
        method.instructions.add(exit.code(new VarInsnNode(load, slot), true));
        method.instructions.add(new InsnNode(ATHROW));
        return start;
    }

    /** The {@code finally} of {@link #surround}. */
    public interface Exit {
        InsnList code(AbstractInsnNode loadValue, boolean throwing);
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

    private static List<Object> with(Type held, List<Object> locals, int slot) {
        int used = 0;
        for (Object local : locals) {
            used += LONG.equals(local) || DOUBLE.equals(local) ? 2 : 1;
        }
        List<Object> extended = new ArrayList<>(locals);
        extended.addAll(Collections.nCopies(slot - used, TOP));
        extended.add(held.getSort() == Type.LONG ? LONG : held.getInternalName());
        return extended;
    }
}
