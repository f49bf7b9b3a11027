package dev.rocprofsys.agent.bytecode;

import static dev.rocprofsys.agent.bytecode.Code.list;

import dev.rocprofsys.agent.bridge.NativeCalls;
import dev.rocprofsys.core.Messages;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Tells {@link NativeCalls} of the calls of {@code sleep}, {@code wait} and {@code notify}. */
public final class NativeCallHooks implements ClassEditor, MethodEdit {
    private static final String THREAD = "java/lang/Thread";
    private static final String UNSAFE = "jdk/internal/misc/Unsafe";

    /** On later JDKs it has code of its own, and is a site. */
    private static final boolean SLEEP_IS_NATIVE = Runtime.version().feature() < 19;

    private static final String[] NAMES = SLEEP_IS_NATIVE
            ? new String[] {"wait", "notify", "notifyAll", "sleep"}
            : new String[] {"wait", "notify", "notifyAll"};

    @Override
    public @Nullable MethodEdit editFor(LoadingClass type) {
        return !type.isOfJdk() && type.mentions(NAMES) ? this : null;
    }

    @Override
    public void leftUnchanged(String what, String reason) {
        // The watcher still sees its waits.
        Messages.detail("Not following the notifications of " + what + ": " + reason);
    }

    @Override
    public void apply(Code code) {
        for (AbstractInsnNode node : code.nodes()) {
            if (node instanceof MethodInsnNode call) {
                hook(code, call);
            }
        }
    }

    /** Object's methods are final, so whatever class a call names, they are the ones that it reaches. */
    private static void hook(Code code, MethodInsnNode call) {
        if (call.getOpcode() == Opcodes.INVOKESTATIC) {
            if (SLEEP_IS_NATIVE && call.name.equals("sleep") && call.desc.equals("(J)V") && isThread(code, call)) {
                code.before(call, list(new InsnNode(Opcodes.DUP2), event("beforeSleep", "(J)V")));
                code.after(call, list(event("afterWaitOrSleep", "()V")));
            }
            return;
        }
        switch (call.name + call.desc) {
            case "wait()V", "wait(J)V", "wait(JI)V" -> hookWait(code, call);
            case "notify()V", "notifyAll()V" -> {
                code.before(call, list(new InsnNode(Opcodes.DUP)));
                code.after(call, list(event("afterNotify", "(" + Code.OBJECT + ")V")));
            }
            case "park(ZJ)V", "unpark(Ljava/lang/Object;)V" -> {
                if (call.owner.equals(UNSAFE) && code.type.name.startsWith("java/")) {
                    code.replace(call, event(call.name, "(L" + UNSAFE + ";" + call.desc.substring(1)));
                }
            }
            default -> {}
        }
    }

    /** The arguments step aside into new variables, so that the monitor under them can be copied. */
    private static void hookWait(Code code, MethodInsnNode call) {
        int arguments = Type.getArgumentCount(call.desc);
        int millis = code.newSlots(3);
        int nanos = millis + 2;
        InsnList before = list();
        before.add(arguments < 2 ? list(new InsnNode(Opcodes.ICONST_0)) : list());
        before.add(new VarInsnNode(Opcodes.ISTORE, nanos));
        before.add(arguments < 1 ? list(new InsnNode(Opcodes.LCONST_0)) : list());
        before.add(list(
                new VarInsnNode(Opcodes.LSTORE, millis),
                new InsnNode(Opcodes.DUP),
                new VarInsnNode(Opcodes.LLOAD, millis),
                new VarInsnNode(Opcodes.ILOAD, nanos),
                event("beforeWait", "(" + Code.OBJECT + "JI)V")));
        before.add(arguments < 1 ? list() : list(new VarInsnNode(Opcodes.LLOAD, millis)));
        before.add(arguments < 2 ? list() : list(new VarInsnNode(Opcodes.ILOAD, nanos)));
        code.before(call, before);
        code.after(call, list(event("afterWaitOrSleep", "()V")));
    }

    private static AbstractInsnNode event(String name, String descriptor) {
        return Code.call(NativeCalls.class, name, descriptor);
    }

    /** A subclass of Thread calls the inherited method under its own name. */
    private static boolean isThread(Code code, MethodInsnNode call) {
        boolean inherited = call.owner.equals(code.type.name) && THREAD.equals(code.type.superName);
        for (MethodNode method : code.type.methods) {
            inherited &= !method.name.equals(call.name);
        }
        return inherited || call.owner.equals(THREAD);
    }
}
