package dev.rocprofsys.agent.weave;

import dev.rocprofsys.agent.bridge.Hook;
import dev.rocprofsys.core.AgentThread;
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

        /** Woven once in this JVM, so all that ByteBuddy needs for it has loaded. */
        volatile boolean rehearsed;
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
            if (isOfJdk(name) && !target.getValue().probes.isEmpty() && !cache.isPrepared(name)) {
                weaveAhead(name, target.getValue());
            }
        }
        installed = true;
        if (missed) {
            catchUp();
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
        byte[] woven = cache.get(name, original);
        if (woven != null) {
            target.seen = true;
            return woven;
        }
        missed = true;
        if (loaded == null && isOfJdk(name) && !target.rehearsed) {
            // ByteBuddy may need the very class that is loading. The JVM would remember that as a
            // ClassCircularityError, and throw it at the application. So the class is woven once it has loaded.
            if (installed) {
                new CatchingUp(name, target, original).start();
            }
            return null;
        }
        target.seen = true;
        woven = weave(name, loader, target, original);
        if (installed && loaded == null) {
            new CatchingUp(name, target, null).start();
        }
        return woven;
    }

    /** Weaves the classes that had to wait, and those that loaded while a transformer ran and so were not shown to it. */
    private void catchUp() {
        do {
            missed = false;
            retransformLoadedTargets();
        } while (missed);
        cache.save();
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
            byte[] original = Objects.requireNonNull(in, name).readAllBytes();
            missed = true;
            if (cache.get(name, original) != null || weave(name, null, target, original) != null) {
                cache.markPrepared(name);
            }
        } catch (IOException | RuntimeException e) {
            disable(target, e);
        }
    }

    private byte @Nullable [] weave(String name, @Nullable ClassLoader loader, Target target, byte[] original) {
        try {
            Weaver weaver = idleWeaver.getAndSet(null) instanceof Weaver idle ? idle : new Weaver();
            byte[] woven = weaver.weave(original, loader, target.sites);
            idleWeaver.set(weaver);
            target.rehearsed = true;
            cache.put(name, original, woven);
            return woven;
        } catch (RuntimeException | Error e) {
            disable(target, e);
            return null;
        }
    }

    private static boolean isOfJdk(String name) {
        return name.startsWith("java/");
    }

    private static void disable(Target target, Throwable fault) {
        for (Probe probe : target.probes) {
            probe.disable(fault);
        }
    }

    /** Follows a miss in the cache, on a thread that is not in the middle of loading a class. */
    private final class CatchingUp extends AgentThread {
        private final String name;
        private final Target target;
        private final byte @Nullable [] unwoven;

        CatchingUp(String name, Target target, byte @Nullable [] unwoven) {
            super("weaving");
            this.name = name;
            this.target = target;
            this.unwoven = unwoven;
        }

        @Override
        public void run() {
            // Asking for the class waits until it has loaded.
            if (unwoven != null && Class.forName(Object.class.getModule(), name.replace('/', '.')) != null) {
                for (Probe probe : target.probes) {
                    probe.noteLateStart(name);
                }
                weave(name, null, target, unwoven);
            }
            catchUp();
        }
    }
}
