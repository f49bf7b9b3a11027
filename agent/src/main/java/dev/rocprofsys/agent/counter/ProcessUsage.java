package dev.rocprofsys.agent.counter;

import dev.rocprofsys.core.counter.Counters;
import dev.rocprofsys.core.counter.KernelFile;
import dev.rocprofsys.core.event.Categories;

/** The process's memory, page faults and CPU time. */
final class ProcessUsage implements Runnable {
    /** USER_HZ, which is the same on every architecture that the JDK supports. */
    private static final double TICKS_PER_SECOND = 100;

    /** A reading of the stat file visits all threads, as counting them does. So thousands of them make both rarer. */
    static final long PAUSE_PER_THREAD_NANOS = 50_000;

    // Fields of the stat file, as proc(5) numbers them.
    private static final int NAME = 2;
    private static final int MINOR_FAULTS = 10;
    private static final int MAJOR_FAULTS = 12;
    private static final int USER_TIME = 14;
    private static final int KERNEL_TIME = 15;

    private final Counters counters;
    private final KernelFile file = new KernelFile();
    private long statDue = System.nanoTime();

    ProcessUsage(Counters counters) {
        this.counters = counters;
    }

    @Override
    public void run() {
        file.read("/proc/self/status");
        counters.record(Categories.PROCESS_SAMPLING, "CPU Memory Usage (S)", "MB", megabytes("VmRSS:"));
        counters.record(Categories.PROCESS_VIRTUAL_MEMORY, "CPU Virtual Memory Usage (S)", "MB", megabytes("VmSize:"));
        counters.record(Categories.PROCESS_MEMORY_HWM, "CPU Peak Memory (S)", "MB", megabytes("VmHWM:"));
        if (System.nanoTime() - statDue < 0) {
            return;
        }
        statDue = System.nanoTime() + (long) (file.numberAfter("\nThreads:") * PAUSE_PER_THREAD_NANOS);
        file.read("/proc/self/stat");
        counters.record(
                Categories.PROCESS_PAGE_FAULT, "CPU Page Faults (S)", "", field(MINOR_FAULTS) + field(MAJOR_FAULTS));
        counters.record(Categories.PROCESS_USER_CPU_TIME, "CPU User Time (S)", "sec", seconds(USER_TIME));
        counters.record(Categories.PROCESS_KERNEL_CPU_TIME, "CPU Kernel Time (S)", "sec", seconds(KERNEL_TIME));
    }

    private double megabytes(String label) {
        return file.numberAfter(label) * 1024 / Counters.BYTES_PER_MB;
    }

    private double seconds(int field) {
        return field(field) / TICKS_PER_SECOND;
    }

    private double field(int number) {
        // The name may hold blanks and parentheses.
        String stat = file.text();
        int index = stat.lastIndexOf(')');
        for (int field = NAME; field < number && index >= 0; field++) {
            index = stat.indexOf(' ', index + 1);
        }
        return index < 0 ? Double.NaN : file.numberAt(index);
    }
}
