package dev.rocprofsys.analysis.timeline;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Runs jobs in order, beside the caller. */
public final class SecondThread implements AutoCloseable {
    private final ExecutorService thread = Executors.newSingleThreadExecutor();

    /** The result waits for the job, and throws what that threw: a full heap has a message of its own. */
    public <T> Supplier<T> start(Supplier<T> job) {
        CompletableFuture<T> result = CompletableFuture.supplyAsync(job, thread);
        return () -> {
            try {
                return result.join();
            } catch (CompletionException e) {
                if (e.getCause() instanceof Error error) {
                    throw error;
                }
                throw e;
            }
        };
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
