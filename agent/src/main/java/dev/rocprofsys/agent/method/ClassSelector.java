package dev.rocprofsys.agent.method;

import dev.rocprofsys.agent.bridge.MethodHook;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.Recording;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.MethodPattern;
import dev.rocprofsys.core.settings.Settings;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.MethodTooLargeException;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;

/** Chooses a class's methods and has them woven. At the end it says what matched nothing, and what was left out. */
final class ClassSelector {
    private static final int MAX_LISTED = 100;

    private final Recording recording;
    private final MethodCalls calls;
    private final List<MethodPattern> included;
    private final List<MethodPattern> excluded;
    private final boolean withValues;
    private final Set<MethodPattern> matched = ConcurrentHashMap.newKeySet();
    private final Set<String> woven = ConcurrentHashMap.newKeySet();
    private final Map<String, String> skipped = new ConcurrentHashMap<>();
    private final AtomicLong skipCount = new AtomicLong();

    ClassSelector(Recording recording, Threads threads) {
        Configuration configuration = recording.configuration();
        this.recording = recording;
        this.included = configuration.get(Settings.INSTRUMENT);
        this.excluded = configuration.get(Settings.INSTRUMENT_EXCLUDE);
        this.withValues = configuration.get(Settings.INSTRUMENT_ARGS);
        this.calls = new MethodCalls(recording, threads);
    }

    boolean mayMatchIn(String className) {
        for (MethodPattern pattern : included) {
            if (pattern.mayMatchIn(className)) {
                return true;
            }
        }
        return false;
    }

    /** Returns null if the class is to load unchanged. */
    byte @Nullable [] weave(String className, byte[] original) {
        try {
            ClassReader reader = OpenedClassReader.of(original, true);
            Map<String, MethodFacts> chosen = new HashMap<>();
            for (MethodFacts method : MethodFacts.of(reader, withValues)) {
                if (isSelected(className, method) && canWeave(className, method)) {
                    method.id = calls.register(className, method.name, method.descriptor);
                    chosen.put(method.name + method.descriptor, method);
                }
            }
            return weave(className, reader, chosen);
        } catch (RuntimeException | Error e) {
            skip(className, e.toString());
            return null;
        }
    }

    boolean hasWoven(String className) {
        return woven.contains(className);
    }

    void report() {
        for (MethodPattern pattern : included) {
            if (!matched.contains(pattern)) {
                Messages.warn("No method matched " + pattern + " in " + Settings.INSTRUMENT.variable()
                        + ". Classes need their package, and those of java.base cannot be traced");
            }
        }
        for (MethodPattern pattern : excluded) {
            if (!matched.contains(pattern)) {
                Messages.warn("No method of the selected classes matched " + pattern + " in "
                        + Settings.INSTRUMENT_EXCLUDE.variable());
            }
        }
        Map<String, Object> summary = new LinkedHashMap<>();
        summary.put("selected", calls.registered());
        summary.put("throttled", calls.throttled());
        summary.put("skipped_count", skipCount.get());
        summary.put("skipped", new TreeMap<>(skipped));
        recording.describe("traced_methods", summary);
    }

    private byte @Nullable [] weave(String className, ClassReader reader, Map<String, MethodFacts> chosen) {
        while (!chosen.isEmpty()) {
            try {
                MethodHook.install(calls);
                woven.add(className);
                return MethodWeaver.weave(reader, chosen, withValues);
            } catch (MethodTooLargeException e) {
                if (chosen.remove(e.getMethodName() + e.getDescriptor()) == null) {
                    throw e;
                }
                skip(className + "." + e.getMethodName(), "it would grow past the JVM's limit of 64 KB");
            }
        }
        return null;
    }

    private boolean isSelected(String className, MethodFacts method) {
        boolean selected = method.annotated;
        for (MethodPattern pattern : included) {
            if (pattern.matches(className, method.name)) {
                matched.add(pattern);
                selected = true;
            }
        }
        for (MethodPattern pattern : excluded) {
            if (pattern.matches(className, method.name)) {
                matched.add(pattern);
                selected = false;
            }
        }
        return selected;
    }

    private boolean canWeave(String className, MethodFacts method) {
        if (method.isConstructor() && method.superCalls != 1) {
            skip(className + "." + method.name, "it calls its super constructor in several places, or in none");
            return false;
        }
        return true;
    }

    private void skip(String what, String reason) {
        if (skipCount.incrementAndGet() <= MAX_LISTED) {
            skipped.put(what, reason);
        }
        recording
                .losses()
                .disable(
                        "some selected methods",
                        what + " loads unchanged: " + reason + ". The metadata file lists any others");
    }
}
