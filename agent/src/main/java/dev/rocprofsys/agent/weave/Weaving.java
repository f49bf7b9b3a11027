package dev.rocprofsys.agent.weave;

import dev.rocprofsys.agent.bridge.Hook;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Installs probes: weaves their classes now if they are loaded, and otherwise as they load. A library's classes are
 * matched by name, in any class loader.
 */
public final class Weaving implements ClassFileTransformer {
    /** A class, its sites by slot, and the wanted probes that need it. */
    private static final class Target {
        final Map<Integer, Site> sites = new LinkedHashMap<>();
        final Set<Probe> probes = new HashSet<>();
        volatile boolean seen;
    }

    private final Map<String, Target> targets = new HashMap<>();
    private final WovenCache cache;
    private final Instrumentation instrumentation;

    // A weaver serves one class at a time. Taking it from here needs no lock, which could deadlock with class loading.
    private final AtomicReference<@Nullable Object> idleWeaver = new AtomicReference<>();

    private volatile boolean missed;
    private volatile boolean installed;

    public Weaving(List<Probe> probes, WovenCache cache, Instrumentation instrumentation) {
        this.cache = cache;
        this.instrumentation = instrumentation;
        int slot = 0;
        for (Probe probe : probes) {
            for (Site site : probe.sites()) {
                Target target = targets.getOrDefault(site.type(), new Target());
                targets.put(site.type(), target);
                target.sites.put(slot, site);
                if (probe.isWanted()) {
                    target.probes.add(probe);
                    Hook.INSTALLED[slot] = site.hook();
                }
                slot++;
            }
        }
    }

    public void install() {
        instrumentation.addTransformer(this, true);
        retransformLoadedTargets();
        // Weaving the rest of the JDK's now spares the program a pause for ByteBuddy in the middle of its trace.
        for (Map.Entry<String, Target> target : targets.entrySet()) {
            String name = target.getKey();
            if (name.startsWith("java/") && !target.getValue().probes.isEmpty() && !cache.hasAnyVersionOf(name)) {
                weaveAhead(name, target.getValue());
            }
        }
        installed = true;
        if (missed) {
            // A class that loads while a transformer runs is not shown to it.
            retransformLoadedTargets();
            cache.save();
        }
    }

    /** Takes the probes out of the classes again. */
    public void uninstall() throws UnmodifiableClassException {
        Arrays.fill(Hook.INSTALLED, null);
        instrumentation.removeTransformer(this);
        instrumentation.retransformClasses(loadedTargets(true).keySet().toArray(new Class<?>[0]));
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> loaded,
            ProtectionDomain domain,
            byte[] original) {
        Target target = targets.get(name);
        if (name == null || target == null || target.probes.isEmpty()) {
            return null;
        }
        target.seen = true;
        byte[] woven = cache.get(name, original);
        return woven != null ? woven : weave(name, loader, target, original);
    }

    private void retransformLoadedTargets() {
        Map<Class<?>, Target> unseen = loadedTargets(false);
        try {
            instrumentation.retransformClasses(unseen.keySet().toArray(new Class<?>[0]));
        } catch (UnmodifiableClassException | RuntimeException | LinkageError e) {
            for (Target target : unseen.values()) {
                disable(target, e);
            }
        }
    }

    private Map<Class<?>, Target> loadedTargets(boolean seen) {
        Map<Class<?>, Target> loaded = new HashMap<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            Target target = targets.get(type.getName().replace('.', '/'));
            if (target != null && !target.probes.isEmpty() && target.seen == seen) {
                loaded.put(type, target);
            }
        }
        return loaded;
    }

    private void weaveAhead(String name, Target target) {
        try (InputStream in = Object.class.getModule().getResourceAsStream(name + ".class")) {
            weave(name, null, target, Objects.requireNonNull(in, name).readAllBytes());
        } catch (IOException | RuntimeException e) {
            disable(target, e);
        }
    }

    private byte @Nullable [] weave(String name, @Nullable ClassLoader loader, Target target, byte[] original) {
        missed = true;
        try {
            Weaver weaver = idleWeaver.getAndSet(null) instanceof Weaver idle ? idle : new Weaver();
            byte[] woven = weaver.weave(original, loader, target.sites);
            idleWeaver.set(weaver);
            cache.put(name, original, woven);
            if (installed) {
                cache.save();
            }
            return woven;
        } catch (RuntimeException | Error e) {
            disable(target, e);
            return null;
        }
    }

    private static void disable(Target target, Throwable fault) {
        for (Probe probe : target.probes) {
            probe.disable(fault);
        }
    }
}
