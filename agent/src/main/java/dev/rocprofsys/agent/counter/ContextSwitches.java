package dev.rocprofsys.agent.counter;

import dev.rocprofsys.core.counter.Counters;
import dev.rocprofsys.core.counter.KernelFile;
import dev.rocprofsys.core.event.Categories;
import java.io.File;
import java.util.HashMap;
import java.util.Map;

/**
 * The context switches of all threads. Without a native call, Linux tells them only thread by thread. So they are
 * sampled less often than the rest, and what a thread does after its last sample is missed.
 */
final class ContextSwitches implements Runnable {
    private static final String TASKS = "/proc/self/task/";

    /** The pause after a round, for each thread read. It keeps the cost the same for any number of threads. */
    private static final long PAUSE_PER_THREAD_NANOS = 50_000_000;

    private final Counters counters;
    private final KernelFile file = new KernelFile();
    private Map<String, Double> lastByThread = Map.of();
    private double total;
    private long due = System.nanoTime();

    ContextSwitches(Counters counters) {
        this.counters = counters;
    }

    @Override
    public void run() {
        String[] threads = System.nanoTime() - due < 0 ? null : new File(TASKS).list();
        if (threads == null) {
            return;
        }
        Map<String, Double> byThread = new HashMap<>();
        for (String thread : threads) {
            file.read(TASKS + thread + "/status");
            double switches =
                    file.numberAfter("\nvoluntary_ctxt_switches:") + file.numberAfter("nonvoluntary_ctxt_switches:");
            if (!Double.isNaN(switches)) {
                double before = lastByThread.getOrDefault(thread, 0.0);
                // A smaller count belongs to a new thread with an old id.
                total += switches < before ? switches : switches - before;
                byThread.put(thread, switches);
            }
        }
        lastByThread = byThread;
        due = System.nanoTime() + threads.length * PAUSE_PER_THREAD_NANOS;
        if (!byThread.isEmpty()) {
            counters.record(Categories.PROCESS_CONTEXT_SWITCH, "CPU Context Switches (S)", "", total);
        }
    }
}
