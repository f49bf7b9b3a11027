package dev.rocprofsys.agent.method;

import static dev.rocprofsys.agent.bytecode.Code.list;

import dev.rocprofsys.agent.bridge.MethodHook;
import dev.rocprofsys.agent.bytecode.Code;
import dev.rocprofsys.agent.bytecode.MethodEdit;
import dev.rocprofsys.core.method.MethodSelection;
import dev.rocprofsys.core.secrets.Secrets;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Makes each selected method {@code long token = enter(id); try { ... } finally { exit(token, id); }}. Advice would not
 * see an exception leave a constructor, and would resolve the types of every class under a wildcard.
 */
final class MethodProbes implements MethodEdit, Opcodes {
    private final MethodTracing tracing;
    private final MethodCalls calls;
    private final boolean withValues;

    private MethodProbes(MethodTracing tracing, MethodCalls calls, boolean withValues) {
        this.tracing = tracing;
        this.calls = calls;
        this.withValues = withValues;
    }

    /** Returns the interface, so that verifying the caller does not load this class. */
    static MethodEdit editing(MethodTracing tracing, MethodCalls calls, boolean withValues) {
        return new MethodProbes(tracing, calls, withValues);
    }

    @Override
    public void apply(Code code) {
        MethodNode method = code.method;
        if (!MethodSelection.isTraceable(method.access, method.name)
                || !tracing.selection().selects(code.className(), method.name, isAnnotated(method))) {
            return;
        }
        AbstractInsnNode superCall = code.superCall();
        if (code.isConstructor() && superCall == null) {
            tracing.leftUnchanged(
                    code.className() + "." + method.name,
                    "it calls its super constructor in several places, or in none");
            return;
        }
        int id = calls.register(code.className(), method.name, method.desc);
        int token = code.nextSlot();
        InsnList entry = list(new LdcInsnNode(id), hook("enter", "(I)J"), new VarInsnNode(LSTORE, token));
        LabelNode body = code.surround(superCall, Type.LONG_TYPE, entry, new Exit(method, id, token));
        if (withValues) {
            code.after(body, passArguments(code, token));
        }
    }

    private static boolean isAnnotated(MethodNode method) {
        for (List<AnnotationNode> annotations : Arrays.asList(method.visibleAnnotations, method.invisibleAnnotations)) {
            for (AnnotationNode annotation : annotations == null ? List.<AnnotationNode>of() : annotations) {
                if (annotation.desc.equals(MethodSelection.TRACED)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static InsnList passArguments(Code code, int token) {
        InsnList passing = list();
        Type[] parameters = Type.getArgumentTypes(code.method.desc);
        int slot = code.has(ACC_STATIC) ? 0 : 1;
        for (int i = 0; i < parameters.length; slot += parameters[i++].getSize()) {
            passing.add(new VarInsnNode(parameters[i].getOpcode(ILOAD), slot));
            passing.add(passValue(parameters[i], i, isSecret(code.method, slot), token));
        }
        return passing;
    }

    /** Goes by names like {@code password}, which a variable has only if its class was compiled with them. */
    private static boolean isSecret(MethodNode method, int slot) {
        boolean secret = Secrets.isSecretKey(method.name);
        for (LocalVariableNode variable :
                method.localVariables == null ? List.<LocalVariableNode>of() : method.localVariables) {
            secret |= variable.index == slot && Secrets.isSecretKey(variable.name);
        }
        return secret;
    }

    /** Hands over the top of the stack. */
    private static InsnList passValue(Type type, int index, boolean secret, int token) {
        InsnList passing = list();
        if (type.getSort() < Type.ARRAY) {
            String box = boxOf(type);
            passing.add(
                    new MethodInsnNode(INVOKESTATIC, box, "valueOf", "(" + type.getDescriptor() + ")L" + box + ";"));
        } else if (secret) {
            passing.add(list(new InsnNode(POP), new LdcInsnNode(Secrets.MASK)));
        }
        passing.add(
                list(new VarInsnNode(LLOAD, token), new LdcInsnNode(index), hook("value", "(" + Code.OBJECT + "JI)V")));
        return passing;
    }

    private static String boxOf(Type primitive) {
        String name = primitive.getClassName();
        return switch (primitive.getSort()) {
            case Type.INT -> "java/lang/Integer";
            case Type.CHAR -> "java/lang/Character";
            default -> "java/lang/" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
        };
    }

    private static AbstractInsnNode hook(String name, String descriptor) {
        return Code.call(MethodHook.class, name, descriptor);
    }

    private final class Exit implements Code.Exit {
        private final MethodNode method;
        private final int id;
        private final int token;

        Exit(MethodNode method, int id, int token) {
            this.method = method;
            this.id = id;
            this.token = token;
        }

        @Override
        public InsnList code(AbstractInsnNode loadToken, boolean throwing) {
            InsnList exit = list();
            Type result = Type.getReturnType(method.desc);
            if (withValues && !throwing && result.getSize() > 0) {
                exit.add(new InsnNode(result.getSize() == 2 ? DUP2 : DUP));
                exit.add(passValue(result, MethodHook.RESULT, Secrets.isSecretKey(method.name), token));
            }
            String descriptor = throwing ? "(Ljava/lang/Throwable;JI)Ljava/lang/Throwable;" : "(JI)V";
            exit.add(list(loadToken, new LdcInsnNode(id), hook("exit", descriptor)));
            return exit;
        }
    }
}
