package dev.rocprofsys.agent.method;

import dev.rocprofsys.agent.bridge.MethodHook;
import dev.rocprofsys.agent.bytecode.ClassEditor;
import dev.rocprofsys.agent.bytecode.LoadingClass;
import dev.rocprofsys.agent.bytecode.MethodEdit;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.method.MethodSelection;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.recording.Source;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.MethodPattern;
import dev.rocprofsys.core.settings.Settings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Looks at each class for methods to trace. It is always there, for {@code @Traced}, so it loads the rest of this
 * package only when a class may have one.
 */
public final class MethodTracing implements ClassEditor, Source {
    private static final int MAX_LISTED = 100;

    private final Recording recording;
    private final Threads threads;
    private final MethodSelection selection;
    private final AtomicReference<@Nullable MethodCalls> calls = new AtomicReference<>();
    private final Map<String, String> skipped = new ConcurrentHashMap<>();
    private final AtomicLong skipCount = new AtomicLong();

    public MethodTracing(Recording recording, Threads threads) {
        this.recording = recording;
        this.threads = threads;
        this.selection = new MethodSelection(recording.configuration());
        // Now, so that no class of the JDK's that this needs is first loaded from inside a transformation.
        if (selection.mayMatchIn("")
                || !recording.configuration().get(Settings.INSTRUMENT).isEmpty()) {
            calls();
        }
    }

    @Override
    public @Nullable MethodEdit editFor(LoadingClass type) {
        boolean candidate = mayMatchIn(type.name()) || (type.loader() != null && type.mentions(MethodSelection.TRACED));
        return candidate
                ? MethodProbes.editing(this, calls(), recording.configuration().get(Settings.INSTRUMENT_ARGS))
                : null;
    }

    @Override
    public void leftUnchanged(String what, String reason) {
        if (skipCount.incrementAndGet() <= MAX_LISTED) {
            skipped.put(what, reason);
        }
        recording
                .losses()
                .disable(
                        "some selected methods",
                        what + " loads unchanged: " + reason + ". The metadata file lists any others");
    }

    /** Says what matched nothing, and what was left out. */
    @Override
    public void stop() {
        MethodCalls used = calls.get();
        if (used == null) {
            return;
        }
        Configuration configuration = recording.configuration();
        for (MethodPattern pattern : selection.unmatched(configuration.get(Settings.INSTRUMENT))) {
            Messages.warn("No method matched " + pattern + " in " + Settings.INSTRUMENT.variable()
                    + ". Classes need their package, and those of java.base cannot be traced");
        }
        for (MethodPattern pattern : selection.unmatched(configuration.get(Settings.INSTRUMENT_EXCLUDE))) {
            Messages.warn("No method of the selected classes matched " + pattern + " in "
                    + Settings.INSTRUMENT_EXCLUDE.variable());
        }
        Map<String, Object> summary = new LinkedHashMap<>();
        summary.put("selected", used.registered());
        summary.put("throttled", used.throttled());
        summary.put("skipped_count", skipCount.get());
        summary.put("skipped", new TreeMap<>(skipped));
        recording.describe("traced_methods", summary);
    }

    boolean mayMatchIn(String className) {
        return selection.mayMatchIn(className);
    }

    MethodSelection selection() {
        return selection;
    }

    private MethodCalls calls() {
        if (calls.get() == null) {
            calls.compareAndSet(null, new MethodCalls(recording, threads));
        }
        MethodCalls current = Objects.requireNonNull(calls.get());
        MethodHook.install(current);
        return current;
    }
}
