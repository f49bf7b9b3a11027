package dev.rocprofsys.agent.causal.edit;

import static dev.rocprofsys.agent.bytecode.Code.list;
import static dev.rocprofsys.core.settings.Settings.CAUSAL;

import dev.rocprofsys.agent.bridge.CausalHook;
import dev.rocprofsys.agent.bytecode.ClassEditor;
import dev.rocprofsys.agent.bytecode.Code;
import dev.rocprofsys.agent.bytecode.LoadingClass;
import dev.rocprofsys.agent.bytecode.MethodEdit;
import dev.rocprofsys.agent.name.CodeName;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.settings.MethodPattern;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.LdcInsnNode;

/** Edits the application and its libraries: monitors in all classes, probes in scope, and progress points by name. */
public final class CausalEditor implements ClassEditor {
    private final Places places;
    private final List<MethodPattern> progress;
    private final Set<MethodPattern> matched = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean warned = new AtomicBoolean();

    /** A method's modifiers can change only as its class first loads, and must then stay so each time it is edited. */
    private final Set<String> turnedIntoBlocks = ConcurrentHashMap.newKeySet();

    public CausalEditor(Places places, List<MethodPattern> progress) {
        this.places = places;
        this.progress = progress;
    }

    @Override
    public @Nullable MethodEdit editFor(LoadingClass type) {
        ClassLoader loader = type.loader();
        if (loader == null || type.isOfJdk()) {
            return null;
        }
        boolean inScope = places.admit(type.name(), type.module(), type.domain());
        return code -> {
            MonitorHooks.hookInstructions(code);
            if (code.has(Opcodes.ACC_SYNCHRONIZED) && !code.method.name.startsWith("<")) {
                hookSynchronized(code, loader, type.isNew());
            }
            if (inScope) {
                places.addProbes(code);
            }
            addProgress(code);
        };
    }

    @Override
    public void leftUnchanged(String what, String reason) {
        String message = "No experiments on " + what + ", and its monitors are not seen: " + reason;
        if (warned.getAndSet(true)) {
            Messages.detail(message);
        } else {
            Messages.warn(message + ". VERBOSE=1 lists any others");
        }
    }

    /** For the exit. */
    public void report() {
        for (MethodPattern pattern : progress) {
            if (!matched.contains(pattern)) {
                Messages.warn("No method matched " + pattern + " in " + CAUSAL.progress.variable()
                        + ". Classes need their package, and those of the JDK cannot be progress points");
            }
        }
    }

    private void hookSynchronized(Code code, ClassLoader loader, boolean firstLoad) {
        String key = System.identityHashCode(loader) + " " + code.type.name + "." + code.method.name + code.method.desc;
        if (firstLoad ? mayTurnIntoBlock(code, loader) : turnedIntoBlocks.contains(key)) {
            MonitorHooks.turnIntoBlock(code);
            turnedIntoBlocks.add(key);
        } else {
            code.beforeReturns(MonitorHooks::meeting);
        }
    }

    private static boolean mayTurnIntoBlock(Code code, ClassLoader loader) {
        // Older code cannot name its own class as a constant.
        return (!code.has(Opcodes.ACC_STATIC) || code.version() >= Opcodes.V1_5)
                && (code.has(Opcodes.ACC_PRIVATE) || !SerialForms.dependsOnModifiers(code.type, loader));
    }

    private void addProgress(Code code) {
        if (progress.isEmpty() || code.has(Opcodes.ACC_BRIDGE)) {
            return;
        }
        List<MethodPattern> matching = progress.stream()
                .filter(pattern -> pattern.matches(code.className(), code.method.name))
                .toList();
        if (!matching.isEmpty()) {
            matched.addAll(matching);
            String point = CodeName.ofMethod(code.className(), code.method.name).simpleName();
            code.beforeReturns(() ->
                    list(new LdcInsnNode(point), Code.call(CausalHook.class, "progress", "(Ljava/lang/String;)V")));
        }
    }
}
