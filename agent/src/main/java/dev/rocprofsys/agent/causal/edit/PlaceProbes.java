package dev.rocprofsys.agent.causal.edit;

import static dev.rocprofsys.agent.bytecode.Code.OBJECT;
import static dev.rocprofsys.agent.bytecode.Code.list;

import dev.rocprofsys.agent.bridge.CausalHook;
import dev.rocprofsys.agent.bytecode.Code;
import java.util.function.IntUnaryOperator;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Makes a method say which place it is at: once as it starts, or at the start of each line. */
final class PlaceProbes implements Opcodes {
    private PlaceProbes() {}

    /** The function gives the place of a line, or of the method for 0, or {@link CausalHook#ELSEWHERE}. */
    static void add(Code code, boolean byLine, IntUnaryOperator placeOf) {
        int place = placeOf.applyAsInt(0);
        for (AbstractInsnNode node : code.nodes()) {
            if (place == CausalHook.ELSEWHERE && node instanceof LineNumberNode line) {
                place = placeOf.applyAsInt(line.line);
            }
        }
        AbstractInsnNode superCall = code.superCall();
        if (place == CausalHook.ELSEWHERE || (code.isConstructor() && superCall == null)) {
            return;
        }
        int slot = code.nextSlot();
        InsnList entry = list(new InsnNode(ACONST_NULL));
        entry.add(byLine ? list(new VarInsnNode(ASTORE, slot)) : moveTo(place, slot));
        LabelNode body = code.surround(
                superCall,
                Type.getType(OBJECT),
                entry,
                (token, throwing) -> list(token, hook("leave", "(" + OBJECT + ")V")));
        for (AbstractInsnNode node = body; byLine && node != null; node = node.getNext()) {
            if (node instanceof LineNumberNode line) {
                addAtLine(code, line, placeOf.applyAsInt(line.line), slot);
            }
        }
    }

    private static void addAtLine(Code code, LineNumberNode line, int place, int slot) {
        AbstractInsnNode first = Code.instructionAt(line);
        if (first != null && first.getOpcode() == ASTORE) {
            // A handler may cover its own first store, and the JIT refuses one that covers a call.
            first = Code.instructionAt(first.getNext());
        }
        if (first == null || MonitorHooks.leadsToRelease(first)) {
            return;
        }
        InsnList probe = list(new VarInsnNode(ALOAD, slot));
        probe.add(moveTo(place, slot));
        if (first.getOpcode() == NEW) {
            // Frames name the new object by the label of this instruction.
            code.after(first, probe);
        } else {
            code.before(first, probe);
        }
    }

    /** Takes the last token from the stack. */
    private static InsnList moveTo(int place, int slot) {
        return list(new LdcInsnNode(place), hook("at", "(" + OBJECT + "I)" + OBJECT), new VarInsnNode(ASTORE, slot));
    }

    private static AbstractInsnNode hook(String name, String descriptor) {
        return Code.call(CausalHook.class, name, descriptor);
    }
}
