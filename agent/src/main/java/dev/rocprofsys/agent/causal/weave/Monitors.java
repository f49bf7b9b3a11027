package dev.rocprofsys.agent.causal.weave;

import static dev.rocprofsys.agent.causal.weave.Code.OBJECT;
import static dev.rocprofsys.agent.causal.weave.Code.hook;
import static dev.rocprofsys.agent.causal.weave.Code.list;
import static dev.rocprofsys.agent.causal.weave.Code.signal;

import dev.rocprofsys.agent.causal.CausalHook;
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
 * Hooks monitors, {@code wait} and spinning. A notified thread goes on only once the monitor is released, so {@code
 * notify} needs no hook of its own.
 *
 * <p>The JVM compiles a method only if every call made under a monitor has a handler that releases it, and no handler
 * covers a call of its own. A hook that would break either rule is left out.
 */
final class Monitors implements Opcodes {
    private Monitors() {}

    static void hookInstructions(Code code) {
        for (AbstractInsnNode node : code.nodes()) {
            if (node.getOpcode() == MONITORENTER) {
                hookEnter(code, node);
            } else if (node.getOpcode() == MONITOREXIT && endsBlockNormally(code, node)) {
                code.before(node, signal(CausalHook.SETTLE));
            } else if (node instanceof MethodInsnNode call) {
                hookCall(code, call);
            }
        }
    }

    /** No code runs before a {@code synchronized} method has its monitor, so the method becomes a block. */
    static void turnIntoBlock(Code code) {
        code.method.access &= ~ACC_SYNCHRONIZED;
        InsnList entry = list(
                code.has(ACC_STATIC) ? new LdcInsnNode(Type.getObjectType(code.type.name)) : new VarInsnNode(ALOAD, 0),
                hook("beforeMonitor", "(" + OBJECT + ")" + OBJECT),
                new InsnNode(DUP),
                new VarInsnNode(ASTORE, code.nextSlot()),
                new InsnNode(MONITORENTER));
        LabelNode body = code.surround(null, entry, (monitor, throwing) -> {
            InsnList exit = throwing ? list() : signal(CausalHook.SETTLE);
            exit.add(list(monitor, new InsnNode(MONITOREXIT)));
            return exit;
        });
        code.after(body, signal(CausalHook.AFTER_MONITOR));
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
                InsnList acquired = signal(CausalHook.AFTER_MONITOR);
                acquired.insert(start);
                code.before(enter, signal(CausalHook.BEFORE_MONITOR));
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

    private static void hookCall(Code code, MethodInsnNode call) {
        if (call.getOpcode() == INVOKESTATIC) {
            // A thread that spins must pay as it waits, since nobody will credit it.
            if (call.owner.equals("java/lang/Thread")
                    && (call.name.equals("onSpinWait") || call.name.equals("yield"))) {
                code.after(call, signal(CausalHook.SETTLE));
            }
        } else if (call.name.equals("wait")) {
            InsnList copyMillis = switch (call.desc) {
                case "()V" -> list(new InsnNode(LCONST_0));
                case "(J)V" -> list(new InsnNode(DUP2));
                case "(JI)V" -> millisUnderNanos();
                default -> null;
            };
            if (copyMillis != null) {
                copyMillis.add(hook("beforeWait", "(J)V"));
                code.before(call, copyMillis);
                code.after(call, signal(CausalHook.AFTER_WAIT));
            }
        }
    }

    /** At least 1, since 0 would mean no timeout at all. Nobody asks for none in this form. */
    private static InsnList millisUnderNanos() {
        return list(
                new InsnNode(DUP_X2),
                new InsnNode(POP),
                new InsnNode(DUP2_X1),
                new InsnNode(LCONST_1),
                new MethodInsnNode(INVOKESTATIC, "java/lang/Math", "max", "(JJ)J"));
    }
}
