package dev.rocprofsys.agent.causal.edit;

import static dev.rocprofsys.agent.bytecode.Code.OBJECT;
import static dev.rocprofsys.agent.bytecode.Code.list;

import dev.rocprofsys.agent.bridge.CausalHook;
import dev.rocprofsys.agent.bytecode.Code;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Hooks monitors and spinning.
 *
 * <p>The JVM compiles a method only if every call made under a monitor has a handler that releases it, and no handler
 * covers a call of its own. A hook that would break either rule is left out.
 */
final class MonitorHooks implements Opcodes {
    private MonitorHooks() {}

    static void hookInstructions(Code code) {
        for (AbstractInsnNode node : code.nodes()) {
            if (node.getOpcode() == MONITORENTER) {
                hookEnter(code, node);
            } else if (node.getOpcode() == MONITOREXIT && endsBlockNormally(code, node)) {
                code.before(node, meeting());
            } else if (node instanceof MethodInsnNode call && isSpin(call)) {
                // A thread that spins must pay as it waits, since nobody will credit it.
                code.after(call, meeting());
            }
        }
    }

    /** No code runs before a {@code synchronized} method has its monitor, so the method becomes a block. */
    static void turnIntoBlock(Code code) {
        code.method.access &= ~ACC_SYNCHRONIZED;
        InsnList entry = list(
                code.has(ACC_STATIC) ? new LdcInsnNode(Type.getObjectType(code.type.name)) : new VarInsnNode(ALOAD, 0),
                hook("locking", "(" + OBJECT + ")" + OBJECT),
                new InsnNode(DUP),
                new VarInsnNode(ASTORE, code.nextSlot()),
                new InsnNode(MONITORENTER));
        LabelNode body = code.surround(null, Type.getType(OBJECT), entry, (monitor, throwing) -> {
            InsnList exit = throwing ? list() : meeting();
            exit.add(list(monitor, new InsnNode(MONITOREXIT)));
            return exit;
        });
        code.after(body, list(hook("locked", "()V")));
    }

    /** Whether the instruction is one of the few that lead up to a release, where a call may not be safe. */
    static boolean leadsToRelease(AbstractInsnNode instruction) {
        AbstractInsnNode node = instruction;
        while (node instanceof VarInsnNode) {
            node = Code.instructionAt(node.getNext());
        }
        return node != null && node.getOpcode() == MONITOREXIT;
    }

    private static void hookEnter(Code code, AbstractInsnNode enter) {
        List<TryCatchBlockNode> blocks = code.method.tryCatchBlocks;
        AbstractInsnNode first = Code.instructionAt(enter.getNext());
        // Of those that begin here, the outermost is the monitor's.
        for (int i = blocks.size() - 1; i >= 0; i--) {
            TryCatchBlockNode block = blocks.get(i);
            if (block.type == null && Code.instructionAt(block.start) == first) {
                LabelNode start = new LabelNode();
                InsnList acquired = list(hook("locked", "()V"));
                acquired.insert(start);
                code.before(enter, list(hook("locking", "()V")));
                code.after(enter, acquired);
                blocks.add(0, new TryCatchBlockNode(start, block.start, block.handler, null));
                return;
            }
        }
    }

    private static boolean endsBlockNormally(Code code, AbstractInsnNode exit) {
        InsnList all = code.method.instructions;
        for (TryCatchBlockNode block : code.method.tryCatchBlocks) {
            if (block.type == null && block.end == exit.getNext()) {
                return all.indexOf(block.handler) > all.indexOf(exit);
            }
        }
        return false;
    }

    static InsnList meeting() {
        return list(hook("meeting", "()V"));
    }

    private static boolean isSpin(MethodInsnNode call) {
        return call.owner.equals("java/lang/Thread") && (call.name.equals("onSpinWait") || call.name.equals("yield"));
    }

    private static AbstractInsnNode hook(String name, String descriptor) {
        return Code.call(CausalHook.class, name, descriptor);
    }
}
