package dev.rocprofsys.agent.method;

import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.Recording;
import dev.rocprofsys.core.Source;
import dev.rocprofsys.core.settings.MethodPattern;
import dev.rocprofsys.core.settings.Settings;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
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
        // The probes themselves run on java.base.
        if (name == null || module == Object.class.getModule() || isAgent(loader, name)) {
            return null;
        }
        String className = name.replace('/', '.');
        boolean candidate = (!included.isEmpty() && selector().mayMatchIn(className))
                || (loader != null && new String(original, StandardCharsets.ISO_8859_1).contains(TRACED));
        return candidate ? selector().weave(className, original) : null;
    }

    @Override
    public void stop() {
        ClassSelector used = selector.get();
        if (used != null) {
            used.report();
        }
    }

    private ClassSelector selector() {
        if (selector.get() == null) {
            selector.compareAndSet(null, new ClassSelector(recording, threads));
        }
        return Objects.requireNonNull(selector.get());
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
