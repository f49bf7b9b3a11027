package dev.rocprofsys.agent.weave;

import dev.rocprofsys.agent.bridge.Hook;
import dev.rocprofsys.agent.bridge.MonitorEvents;
import dev.rocprofsys.agent.bridge.NativeCalls;
import dev.rocprofsys.core.AgentThread;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Installs probes: weaves their classes now if they are loaded, and otherwise as they load. A library's classes are
 * matched by name, in any class loader.
 */
public final class Weaving implements ClassFileTransformer {
    private static final Module JAVA_BASE = Object.class.getModule();

    /** A class that has sites. */
    private static final class Woven {
        volatile boolean seen;

        /** Woven once in this JVM, so all that ByteBuddy needs for it has loaded. */
        volatile boolean rehearsed;
    }

    private final List<Probe> probes;
    private final WovenCache cache;
    private final Instrumentation instrumentation;
    private final Map<String, Woven> classes = new HashMap<>();

    // A weaver serves one class at a time. Taking it from here needs no lock, which could deadlock with class loading.
    private final AtomicReference<@Nullable Object> idleWeaver = new AtomicReference<>();

    private volatile boolean missed;
    private volatile boolean installed;

    public Weaving(List<Probe> probes, File agentJar, Instrumentation instrumentation) throws IOException {
        this.probes = probes;
        this.instrumentation = instrumentation;
        // Woven code names its listeners by their slots, so each choice of probes has a cache of its own.
        StringBuilder choice = new StringBuilder();
        for (Probe probe : probes) {
            choice.append(probe.listener.getClass().getName());
        }
        this.cache = WovenCache.of(agentJar, choice.toString());
    }

    public void install() {
        for (int slot = 0; slot < probes.size(); slot++) {
            Hook listener = probes.get(slot).listener;
            listener.survives = probes.get(slot);
            listener.listening = true;
            Hook.INSTALLED[slot] = listener;
            if (listener instanceof MonitorEvents events) {
                NativeCalls.listener = events;
            }
        }
        List<String> cached = cache.classNames();
        for (String name : cached != null ? cached : fillCache()) {
            // The JVM has two spellings. Converting the name of each loaded class would start the JIT during start-up.
            Woven woven = new Woven();
            classes.put(name, woven);
            classes.put(name.replace('/', '.'), woven);
        }
        for (Woven each : classes.values()) {
            each.rehearsed = cached == null;
        }
        instrumentation.addTransformer(this, true);
        retransformUnseen();
        installed = true;
        if (missed) {
            catchUp();
        }
    }

    /** Takes the probes out of the classes again. */
    public void uninstall() throws UnmodifiableClassException {
        for (Probe probe : probes) {
            probe.listener.listening = false;
        }
        Arrays.fill(Hook.INSTALLED, null);
        NativeCalls.listener = null;
        instrumentation.removeTransformer(this);
        instrumentation.retransformClasses(loaded(true));
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> loaded,
            ProtectionDomain domain,
            byte[] original) {
        Woven state = classes.get(name);
        if (name == null || state == null) {
            return null;
        }
        byte[] woven = cache.get(name, original);
        if (woven != null) {
            state.seen = true;
            return woven;
        }
        missed = true;
        if (loaded == null && module == JAVA_BASE && !state.rehearsed) {
            // ByteBuddy may need the very class that is loading. The JVM would remember that as a
            // ClassCircularityError, and throw it at the application. So the class is woven once it has loaded.
            if (installed) {
                new CatchingUp(name, original).start();
            }
            return null;
        }
        state.seen = true;
        woven = weave(name, loader, original, module == JAVA_BASE);
        if (installed && loaded == null) {
            new CatchingUp(name, null).start();
        }
        return woven;
    }

    private List<String> fillCache() {
        try (UndecidedSort sort = new UndecidedSort(instrumentation)) {
            List<String> names = weaveJdkAhead();
            byte[] arrays = sort.untouched();
            if (arrays != null && names.contains(PairSortCall.ARRAYS)) {
                weave(PairSortCall.ARRAYS, null, arrays, true);
            }
            return names;
        } catch (UnmodifiableClassException e) {
            throw new IllegalStateException("this JVM does not let its classes be woven", e);
        }
    }

    /**
     * Fills an empty cache with the JDK's classes, which spares the program a pause for ByteBuddy in the middle of its
     * trace. Returns the names of all classes that have sites.
     */
    private List<String> weaveJdkAhead() {
        missed = true;
        Weaver weaver = new Weaver(probes);
        idleWeaver.set(weaver);
        boolean whole = true;
        List<String> names = List.copyOf(weaver.table.types());
        for (String name : names) {
            if (JAVA_BASE
                    .getPackages()
                    .contains(name.substring(0, name.lastIndexOf('/')).replace('/', '.'))) {
                whole &= weaveAhead(name, weaver.table.sitesIn(name));
            }
        }
        // Otherwise the next run comes here again, and so gives the same message.
        if (whole) {
            cache.setClassNames(names);
        }
        return names;
    }

    private boolean weaveAhead(String name, List<Site> sites) {
        String reason = "this JDK has no " + name;
        try (InputStream in = JAVA_BASE.getResourceAsStream(name + ".class")) {
            if (in != null) {
                byte[] original = in.readAllBytes();
                weave(name, null, original, true);
                return cache.get(name, original) != null;
            }
        } catch (IOException e) {
            reason = e.toString();
        }
        boolean needed = false;
        for (Site site : sites) {
            if (site.required()) {
                probes.get(site.slot()).disable(reason);
                needed = true;
            }
        }
        return !needed;
    }

    private byte @Nullable [] weave(String name, @Nullable ClassLoader loader, byte[] original, boolean ofJdk) {
        Weaver weaver = idleWeaver.getAndSet(null) instanceof Weaver idle ? idle : new Weaver(probes);
        Map<Integer, String> failures = new TreeMap<>();
        byte[] woven = null;
        try {
            woven = weaver.weave(original, loader, failures);
        } catch (RuntimeException | Error e) {
            for (Site site : weaver.table.sitesIn(name)) {
                failures.put(site.slot(), "cannot weave " + name + ": " + e);
            }
        }
        idleWeaver.set(weaver);
        for (Map.Entry<Integer, String> failure : failures.entrySet()) {
            if (ofJdk) {
                probes.get(failure.getKey()).disable(failure.getValue());
            } else {
                probes.get(failure.getKey()).leaveOut(name, failure.getValue());
            }
        }
        if (woven != null && failures.isEmpty()) {
            cache.put(name, original, woven);
        }
        return woven;
    }

    /** Weaves the classes that had to wait, and those that loaded while a transformer ran and so were not shown to it. */
    private void catchUp() {
        do {
            missed = false;
            retransformUnseen();
        } while (missed);
        cache.save();
    }

    private void retransformUnseen() {
        try {
            instrumentation.retransformClasses(loaded(false));
        } catch (UnmodifiableClassException | RuntimeException | LinkageError e) {
            for (Probe probe : probes) {
                probe.disable(e.toString());
            }
        }
    }

    private Class<?>[] loaded(boolean seen) {
        List<Class<?>> found = new ArrayList<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            Woven state = classes.get(type.getName());
            if (state != null && state.seen == seen) {
                found.add(type);
            }
        }
        return found.toArray(new Class<?>[0]);
    }

    /** Follows a miss in the cache, on a thread that is not in the middle of loading a class. */
    private final class CatchingUp extends AgentThread {
        private final String name;
        private final byte @Nullable [] unwoven;

        CatchingUp(String name, byte @Nullable [] unwoven) {
            super("weaving");
            this.name = name;
            this.unwoven = unwoven;
        }

        @Override
        public void run() {
            // Asking for the class waits until it has loaded.
            if (unwoven != null && Class.forName(JAVA_BASE, name.replace('/', '.')) != null) {
                Weaver weaver = new Weaver(probes);
                for (Site site : weaver.table.sitesIn(name)) {
                    probes.get(site.slot()).noteLateStart(name);
                }
                idleWeaver.set(weaver);
                weave(name, null, unwoven, true);
                Objects.requireNonNull(classes.get(name)).rehearsed = true;
            }
            catchUp();
        }
    }
}
