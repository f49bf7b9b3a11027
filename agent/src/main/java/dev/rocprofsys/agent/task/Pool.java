package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.internals.PrivateField;
import dev.rocprofsys.agent.name.CodeName;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.event.Name;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** An executor. Most have no name but that of their threads, so it is learnt from the first of those. */
final class Pool {
    private static final List<String> THREAD_WORDS = List.of("-thread", "-worker");

    /** Null if the pool's queue has a node for each submission, which then carries the hand-off. */
    final @Nullable Backlog backlog;

    /** The name for want of a better one. */
    final Name className;

    volatile @Nullable Name name;

    /** How long the latest recorded task had queued. A hint, which threads share without synchronization. */
    long latestQueueWait;

    private final Names names;

    Pool(Object executor, Names names, Backlog backlog) {
        String type = executor.getClass().getName();
        this.names = names;
        this.className = names.of(CodeName.ofClass(type).simpleName());
        this.backlog = PrivateField.read(executor, "workQueue") instanceof LinkedBlockingQueue ? null : backlog;
        if (executor instanceof ForkJoinPool) {
            name = names.of(
                    PrivateField.read(executor, "workerNamePrefix") instanceof String prefix
                            ? stem(prefix)
                            : "ForkJoinPool.commonPool");
        } else if (type.startsWith("org.eclipse.jetty.")
                && PrivateField.read(executor, "_name") instanceof String own) {
            // Its threads start outside of any submission, and may not have run by the first.
            name = names.of(own);
        } else if (type.startsWith("kotlinx.coroutines.")) {
            name = names.of(dispatcherName(executor));
        }
    }

    /** Does nothing if the pool has a name. */
    void nameAfter(Thread worker) {
        if (name == null) {
            String stem = stem(worker.getName());
            // Threads that nobody has named are called Thread-N, or nothing.
            name = stem.isEmpty() || stem.equals("Thread") ? className : names.of(stem);
        }
    }

    /** Kotlin's dispatchers share their threads. Their {@code toString} might be the application's code. */
    private static String dispatcherName(Object dispatcher) {
        if (PrivateField.read(dispatcher, "name") instanceof String own) {
            return own;
        }
        Object underneath = Objects.requireNonNullElse(PrivateField.read(dispatcher, "dispatcher"), dispatcher);
        String type = CodeName.ofClass(underneath.getClass().getName()).simpleName();
        return switch (type) {
            case "CoroutineScheduler" -> "Dispatchers.Default";
            case "UnlimitedIoScheduler" -> "Dispatchers.IO";
            default -> type;
        };
    }

    /** Makes {@code pool-1} of {@code pool-1-thread-3}. */
    private static String stem(String threadName) {
        int end = threadName.length();
        while (end > 0 && Character.isDigit(threadName.charAt(end - 1))) {
            end--;
        }
        while (end > 0 && "-_ #".indexOf(threadName.charAt(end - 1)) >= 0) {
            end--;
        }
        String stem = threadName.substring(0, end);
        for (String word : THREAD_WORDS) {
            if (stem.endsWith(word) && (stem.startsWith("pool-") || stem.startsWith("ForkJoinPool"))) {
                return stem.substring(0, stem.length() - word.length());
            }
        }
        return stem;
    }
}
