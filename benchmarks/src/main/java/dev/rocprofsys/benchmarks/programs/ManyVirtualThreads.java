package dev.rocprofsys.benchmarks.programs;

import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/** Runs a million virtual threads that each record one region. Needs JDK 21. */
public final class ManyVirtualThreads {
    private static final int THREADS = 1_000_000;

    /** Keeps the program's own need for heap small and the same in every run. */
    private static final int MAX_ALIVE = 10_000;

    private ManyVirtualThreads() {}

    public static void main(String[] args) throws ReflectiveOperationException, InterruptedException {
        Executor threads = (Executor)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        Semaphore room = new Semaphore(MAX_ALIVE);
        for (int i = 0; i < THREADS; i++) {
            room.acquire();
            threads.execute(() -> {
                RegionBurst.record(1);
                room.release();
            });
        }
        room.acquire(MAX_ALIVE);
    }
}
