package dev.rocprofsys.agent.sampler;

import dev.rocprofsys.agent.internals.Beans;
import dev.rocprofsys.agent.thread.KernelIds;
import dev.rocprofsys.core.Heap;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.nativebridge.Jvmti;
import dev.rocprofsys.nativebridge.NativeException;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.management.ClassLoadingMXBean;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a program that loads and unloads classes without end from leaking native memory.
 *
 * <p>async-profiler can name only a method that has a JNI id, so it makes ids for every class that loads. Before JDK 26
 * the JVM never frees one (JDK-8268406). Once many classes have been unloaded, this class takes the job over. It makes
 * ids for the classes of the loaders that exist at that moment, and otherwise only for methods that it finds running.
 */
final class MethodIds {
    private static final int FIRST_JDK_TO_FREE_IDS = 26;
    private static final long MANY_UNLOADED_CLASSES = 1_000;
    private static final long STEP_NANOS = 50_000_000;

    /** The pause after a look at all classes, in lengths of that look. */
    private static final int PAUSE_FACTOR = 50;

    private final Heap heap = new Heap();
    private final File library;
    private final Instrumentation instrumentation;
    private final Set<ClassLoader> lastingLoaders = Collections.newSetFromMap(new WeakHashMap<>());
    private final Set<Class<?>> named = Collections.newSetFromMap(new WeakHashMap<>());
    private boolean watching = Runtime.version().feature() < FIRST_JDK_TO_FREE_IDS && Beans.exist();
    private @Nullable Jvmti jvmti;
    private @Nullable ClassLoadingMXBean classLoading;
    private long nextLook;

    MethodIds(File library, Instrumentation instrumentation) {
        this.library = library;
        this.instrumentation = instrumentation;
    }

    /** Sleeps until that time, apart from making the ids that are needed. The threads are given by their Java ids. */
    void tendUntil(long time, Set<Long> threadsInUnnamedCode, Recording recording) {
        while (jvmti != null && time - System.nanoTime() > STEP_NANOS && !recording.isFinishing()) {
            nameNewClasses(jvmti);
            nameRunningMethods(jvmti, threadsInUnnamedCode);
            recording.sleepUntil(System.nanoTime() + STEP_NANOS);
        }
        if (recording.sleepUntil(time) && watching && unloadedClasses() > MANY_UNLOADED_CLASSES) {
            takeOver();
        }
    }

    /** Also for when sampling ends before the program does, since nobody watches from then on. */
    void takeOver() {
        if (!watching) {
            return;
        }
        try {
            Jvmti profilers = new Jvmti(ProfilerLibrary.addressOf("_ZN2VM6_jvmtiE", library));
            jvmti = profilers;
            adoptLoaders();
            profilers.ignoreNewClasses();
        } catch (IOException | NativeException e) {
            Messages.warn("Sampling keeps 8 bytes for each method of an unloaded class: " + e.getMessage());
        }
        watching = false;
    }

    /** After the takeover, makes the loaders that exist now count as lasting. */
    void adoptLoaders() {
        if (jvmti != null) {
            for (Class<?> type : instrumentation.getAllLoadedClasses()) {
                lastingLoaders.add(type.getClassLoader());
            }
            nextLook = System.nanoTime();
        }
    }

    private long unloadedClasses() {
        try {
            if (classLoading == null && heap.hasSteadyRoom()) {
                classLoading = Beans.classLoading();
            }
            return classLoading == null ? 0 : classLoading.getUnloadedClassCount();
        } catch (LinkageError e) {
            // With no way to watch, it is safer to take over.
            return Long.MAX_VALUE;
        }
    }

    private void nameNewClasses(Jvmti profilers) {
        long start = System.nanoTime();
        if (start - nextLook < 0) {
            return;
        }
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (lasts(type) && !named.contains(type) && profilers.makeMethodIds(type)) {
                named.add(type);
            }
        }
        nextLook = start + Math.min(PAUSE_FACTOR * (System.nanoTime() - start), 10 * STEP_NANOS);
    }

    /** A hidden class may be unloaded before its loader, unless it is a lambda's. */
    private boolean lasts(Class<?> type) {
        return lastingLoaders.contains(type.getClassLoader())
                && !type.isArray()
                && (!type.isHidden() || type.getName().contains("$$Lambda"));
    }

    private static void nameRunningMethods(Jvmti profilers, Set<Long> javaIds) {
        if (!javaIds.isEmpty()) {
            for (Thread thread : LiveThreads.ofApplication()) {
                if (javaIds.contains(KernelIds.javaId(thread))) {
                    profilers.makeMethodIds(thread);
                }
            }
        }
    }
}
