package dev.rocprofsys.agent.task;

import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.event.Name;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/** An executor. Most have no name but that of their threads, so it is learnt from the first of those. */
final class Pool extends WeakTable.Entry {
    private static final List<String> THREAD_WORDS = List.of("-thread", "-worker");

    /** Never {@link HandOff#ANY_POOL}. */
    final int id;

    volatile @Nullable Name name;

    Pool(Object executor, Names names) {
        super(executor);
        id = idOf(executor);
        if (executor instanceof ForkJoinPool) {
            name = names.of(
                    PrivateField.read(executor, "workerNamePrefix") instanceof String prefix
                            ? stem(prefix)
                            : "ForkJoinPool.commonPool");
        } else if (executor.getClass().getName().startsWith("org.eclipse.jetty.")
                && PrivateField.read(executor, "_name") instanceof String own) {
            // Its threads start outside of any submission, and may not have run by the first.
            name = names.of(own);
        } else if (executor.getClass().getName().startsWith("kotlinx.coroutines.")) {
            name = names.of(dispatcherName(executor));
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

    static int idOf(@Nullable Object executor) {
        return executor == null ? HandOff.ANY_POOL : System.identityHashCode(executor) | Integer.MIN_VALUE;
    }

    void nameAfter(Thread worker, Names names) {
        // Each of these threads is called Thread-N, or nothing.
        String stem = stem(worker.getName());
        name = stem.isEmpty() || stem.equals("Thread") ? className(names) : names.of(stem);
    }

    Name className(Names names) {
        Object executor = get();
        return names.of(
                executor == null
                        ? "pool"
                        : CodeName.ofClass(executor.getClass().getName()).simpleName());
    }

    /** Makes {@code pool-1} of {@code pool-1-thread-3}. */
    static String stem(String threadName) {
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
