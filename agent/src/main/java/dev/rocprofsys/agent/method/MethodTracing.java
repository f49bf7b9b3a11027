package dev.rocprofsys.agent.method;

import dev.rocprofsys.agent.bridge.MethodHook;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.Recording;
import dev.rocprofsys.core.Source;
import dev.rocprofsys.core.settings.MethodPattern;
import dev.rocprofsys.core.settings.Settings;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Watches classes load for methods to trace. It is always there, for {@code @Traced}, so it loads the rest of this
 * package only when a class may have one.
 */
public final class MethodTracing implements ClassFileTransformer, Source {
    static final String TRACED = "Ldev/rocprofsys/api/Traced;";

    private final Recording recording;
    private final Threads threads;
    private final List<MethodPattern> included;
    private final AtomicReference<@Nullable ClassSelector> selector = new AtomicReference<>();

    public MethodTracing(Recording recording, Threads threads) {
        this.recording = recording;
        this.threads = threads;
        this.included = recording.configuration().get(Settings.INSTRUMENT);
    }

    public void install(Instrumentation instrumentation) {
        recording.add(this);
        if (!included.isEmpty()) {
            // Now, so that no class of the JDK's that this needs is first loaded from inside a transformation.
            selector().mayMatchIn("");
        }
        instrumentation.addTransformer(this, true);
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> loaded,
            ProtectionDomain domain,
            byte[] original) {
        if (name == null || isOffLimits(module, loader, name)) {
            return null;
        }
        String className = name.replace('/', '.');
        boolean candidate = mayMatchIn(className) || (loader != null && mentionsTraced(original));
        return candidate ? selector().weave(className, original) : null;
    }

    @Override
    public void stop() {
        ClassSelector used = selector.get();
        if (used != null) {
            used.report();
        }
    }

    /** Takes the probes out of the classes again. */
    public void uninstall(Instrumentation instrumentation) throws UnmodifiableClassException {
        instrumentation.removeTransformer(this);
        ClassSelector used = selector.get();
        if (used != null) {
            List<Class<?>> woven = new ArrayList<>();
            for (Class<?> type : instrumentation.getAllLoadedClasses()) {
                if (used.hasWoven(type.getName())) {
                    woven.add(type);
                }
            }
            instrumentation.retransformClasses(woven.toArray(new Class<?>[0]));
            MethodHook.uninstall();
        }
    }

    boolean mayMatchIn(String className) {
        return !included.isEmpty() && selector().mayMatchIn(className);
    }

    static boolean mentionsTraced(byte[] classFile) {
        return new String(classFile, StandardCharsets.ISO_8859_1).contains(TRACED);
    }

    private ClassSelector selector() {
        if (selector.get() == null) {
            selector.compareAndSet(null, new ClassSelector(recording, threads));
        }
        return Objects.requireNonNull(selector.get());
    }

    static boolean isOffLimits(Module module, @Nullable ClassLoader loader, String name) {
        // The probes themselves run on java.base.
        return module == Object.class.getModule() || isAgent(loader, name);
    }

    private static boolean isAgent(@Nullable ClassLoader loader, String name) {
        for (ClassLoader ancestor = loader; ancestor != null; ancestor = ancestor.getParent()) {
            if (ancestor == MethodTracing.class.getClassLoader()) {
                return true;
            }
        }
        return name.startsWith("dev/rocprofsys/api/")
                || name.startsWith("dev/rocprofsys/premain/")
                || name.startsWith("sun/instrument/")
                || name.startsWith("jdk/internal/");
    }
}
