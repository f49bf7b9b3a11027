package dev.rocprofsys.agent.thread;

import dev.rocprofsys.agent.clock.CpuClock;
import dev.rocprofsys.agent.internals.JdkThreads;
import dev.rocprofsys.agent.internals.OsThreads;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.output.ProcFiles;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The kernel's ids of threads, which other tools show too. */
public final class KernelIds {
    private static final int KERNEL_NAME_LENGTH = 15;

    /** A search reads a file for each thread of the process, and may be part of the finalizer's bounded work. */
    private static final int MAX_THREADS_TO_SEARCH = 2_000;

    private static final int FEW_THREADS = 64;

    /** Not synchronized: it only has to grow. */
    private static int asked;

    /** A class of its own, so that only its first use reads the file. */
    private static final class Proc {
        static final boolean IS_PRESENT = ProcFiles.tid() != 0;
    }

    private KernelIds() {}

    public static long javaId(Thread thread) {
        return JdkThreads.idOf(thread);
    }

    static long ofCurrent(Thread thread) {
        long tid = JdkThreads.isVirtual(thread) ? 0 : tidOfCaller();
        return tid != 0 ? tid : standIn(thread);
    }

    /** The quick way takes milliseconds to prepare, which only a program with many threads gets back. */
    private static long tidOfCaller() {
        return asked < FEW_THREADS && ++asked < FEW_THREADS ? ProcFiles.tid() : OsThreads.currentTid();
    }

    static long standIn(Thread thread) {
        return standIn(javaId(thread));
    }

    public static long standIn(long javaId) {
        return Track.standInTid(javaId);
    }

    /** The id on the track of a thread that a profiler reports, which off Linux is not the system's. */
    public static long of(long systemId, long javaId) {
        return Proc.IS_PRESENT ? systemId : standIn(javaId);
    }

    /**
     * Identifies threads that have not run any of our code, as a subclass of Thread may not until it exits. The JVM
     * gives the kernel most threads' names, and CPU time tells the rest apart. A thread that is in doubt is left alone.
     */
    static void search(List<ThreadState> threads) {
        String[] tids = threads.isEmpty() ? null : new File("/proc/self/task").list();
        if (tids == null || tids.length > MAX_THREADS_TO_SEARCH) {
            return;
        }
        Map<String, List<String>> byName = new HashMap<>();
        for (String tid : tids) {
            byName.computeIfAbsent(read(tid, "comm"), name -> new ArrayList<>()).add(tid);
        }
        Map<String, String> cpuTimes = new HashMap<>();
        for (ThreadState state : threads) {
            String name = state.thread.getName();
            List<String> candidates = byName.getOrDefault(
                    name.substring(0, Math.min(name.length(), KERNEL_NAME_LENGTH)) + "\n", List.of(tids));
            if (candidates.size() > 1) {
                String cpuTime = CpuClock.of(state.thread) + " ";
                candidates = new ArrayList<>(candidates);
                candidates.removeIf(tid -> !cpuTimes.computeIfAbsent(tid, key -> read(key, "schedstat"))
                        .startsWith(cpuTime));
            }
            if (candidates.size() == 1
                    && state.thread.isAlive()
                    && !state.recorder.track().isIdentified()) {
                state.recorder.track().identify(Long.parseLong(candidates.get(0)));
            }
        }
    }

    private static String read(String tid, String file) {
        return ProcFiles.read("/proc/self/task/" + tid + "/" + file);
    }
}
