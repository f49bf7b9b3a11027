package dev.rocprofsys.agent.causal.weave;

import static dev.rocprofsys.agent.causal.weave.Code.OBJECT;
import static dev.rocprofsys.agent.causal.weave.Code.hook;
import static dev.rocprofsys.agent.causal.weave.Code.list;

import dev.rocprofsys.agent.causal.CausalHook;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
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
        boolean constructor = code.method.name.equals("<init>");
        AbstractInsnNode superCall = constructor && place != CausalHook.ELSEWHERE ? superCallOf(code) : null;
        if (place == CausalHook.ELSEWHERE || (constructor && superCall == null)) {
            return;
        }
        int slot = code.nextSlot();
        InsnList entry = list(new InsnNode(ACONST_NULL));
        entry.add(byLine ? list(new VarInsnNode(ASTORE, slot)) : moveTo(place, slot));
        LabelNode body =
                code.surround(superCall, entry, (token, throwing) -> list(token, hook("leave", "(" + OBJECT + ")V")));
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
        if (first == null || Monitors.leadsToRelease(first)) {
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

    /** No handler may cover it. Null unless there is just one, with all before it leading to it. */
    private static @Nullable AbstractInsnNode superCallOf(Code code) {
        List<AbstractInsnNode> calls = new ArrayList<>();
        int uninitialized = 0;
        for (AbstractInsnNode node : code.nodes()) {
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
}
