package dev.rocprofsys.e2e.programs;

import java.util.ArrayList;
import java.util.List;

/** Starts threads of either sort. It uses reflection, since it is compiled for Java 17. */
final class AnyThread {
    static final boolean HAS_VIRTUAL = Runtime.version().feature() >= 21;

    private AnyThread() {}

    /** The thread is virtual if that is wanted and this JDK has such threads. */
    static Thread start(boolean virtual, String name, Play.Step step) throws ReflectiveOperationException {
        return virtual && HAS_VIRTUAL
                ? (Thread) Thread.class
                        .getMethod("startVirtualThread", Runnable.class)
                        .invoke(null, Play.unchecked(step))
                : Play.start(name, step);
    }

    /** Runs the step on that many threads at once, and joins them. */
    static void runOn(int count, boolean virtual, String name, Play.Step step) throws Exception {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            threads.add(start(virtual, name, step));
        }
        for (Thread thread : threads) {
            thread.join();
        }
    }
}
