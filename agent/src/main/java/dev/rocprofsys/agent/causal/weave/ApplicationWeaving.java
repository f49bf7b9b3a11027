package dev.rocprofsys.agent.causal.weave;

import static dev.rocprofsys.agent.causal.weave.Code.hook;
import static dev.rocprofsys.agent.causal.weave.Code.list;
import static dev.rocprofsys.core.settings.Settings.CAUSAL;

import dev.rocprofsys.agent.causal.CausalHook;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.settings.MethodPattern;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.LdcInsnNode;

/** Weaves the application and its libraries: monitors in all classes, probes in scope, and progress points by name. */
public final class ApplicationWeaving implements ClassFileTransformer {
    private static final ClassLoader PLATFORM = ClassLoader.getPlatformClassLoader();

    private final Places places;
    private final List<MethodPattern> progress;
    private final Set<MethodPattern> matched = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean warned = new AtomicBoolean();

    /** A method's modifiers can change only as its class first loads, and must then stay so each time it is woven. */
    private final Set<String> turnedIntoBlocks = ConcurrentHashMap.newKeySet();

    public ApplicationWeaving(Places places, List<MethodPattern> progress) {
        this.places = places;
        this.progress = progress;
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> loaded,
            ProtectionDomain domain,
            byte[] original) {
        if (name == null || loader == null || loader == PLATFORM || isToolchain(loader, name)) {
            return null;
        }
        try {
            boolean inScope = places.admit(name.replace('/', '.'), module, domain);
            try {
                return weave(original, loader, loaded == null, inScope);
            } catch (MethodTooLargeException e) {
                byte[] withoutProbes = weave(original, loader, loaded == null, false);
                warn("No experiments on " + name + ": with probes, " + e.getMethodName()
                        + " would pass the limit of 64 KB");
                return withoutProbes;
            }
        } catch (RuntimeException e) {
            warn(name + " loads unchanged, so experiments see neither its code nor its monitors: " + e);
            return null;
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

    private byte @Nullable [] weave(byte[] original, ClassLoader loader, boolean firstLoad, boolean withProbes) {
        Set<String> turned = new HashSet<>();
        byte[] woven = Code.edit(original, code -> {
            Monitors.hookInstructions(code);
            if (code.has(Opcodes.ACC_SYNCHRONIZED) && !code.method.name.startsWith("<")) {
                String key = System.identityHashCode(loader) + " " + code.type.name + "." + code.method.name
                        + code.method.desc;
                if (firstLoad ? mayTurnIntoBlock(code, loader) : turnedIntoBlocks.contains(key)) {
                    Monitors.turnIntoBlock(code);
                    turned.add(key);
                } else {
                    code.beforeReturns(() -> Code.signal(CausalHook.SETTLE));
                }
            }
            if (withProbes) {
                places.addProbes(code);
            }
            addProgress(code);
        });
        turnedIntoBlocks.addAll(turned);
        return woven;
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
        String className = code.type.name.replace('/', '.');
        List<MethodPattern> matching = progress.stream()
                .filter(pattern -> pattern.matches(className, code.method.name))
                .toList();
        if (!matching.isEmpty()) {
            matched.addAll(matching);
            String point = className.substring(className.lastIndexOf('.') + 1) + "." + code.method.name;
            code.beforeReturns(() -> list(new LdcInsnNode(point), hook("progress", "(Ljava/lang/String;)V")));
        }
    }

    private void warn(String message) {
        if (warned.getAndSet(true)) {
            Messages.detail(message);
        } else {
            Messages.warn(message + ". VERBOSE=1 lists any other such classes");
        }
    }

    private static boolean isToolchain(ClassLoader loader, String name) {
        return loader == ApplicationWeaving.class.getClassLoader()
                || name.startsWith("dev/rocprofsys/api/")
                || name.startsWith("dev/rocprofsys/premain/")
                || name.startsWith("jdk/internal/");
    }
}
