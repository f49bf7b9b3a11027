package dev.rocprofsys.benchmarks.programs;

import java.lang.management.ManagementFactory;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Prints the bytes that a submitter and a worker allocate for each task, once warm. */
public final class TaskAllocation {
    private static final int BATCH = 2_000;
    private static final int BATCHES = 300;

    private TaskAllocation() {}

    public static void main(String[] args) throws Exception {
        com.sun.management.ThreadMXBean bean = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        ExecutorService pool = Executors.newFixedThreadPool(1);
        Callable<Long> allocated = bean::getCurrentThreadAllocatedBytes;
        long before = 0;
        for (int batch = 0; batch < 2 * BATCHES; batch++) {
            for (int i = 0; i < BATCH; i++) {
                pool.execute(Thread::onSpinWait);
            }
            long total = pool.submit(allocated).get() + allocated.call();
            if (batch == BATCHES - 1) {
                before = total;
            } else if (batch == 2 * BATCHES - 1) {
                System.out.println("bytes=" + (double) (total - before) / BATCH / BATCHES);
            }
        }
        pool.shutdown();
    }
}
