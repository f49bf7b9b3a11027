package dev.rocprofsys.nativebridge.ompt;

import dev.rocprofsys.core.buffer.Recorder;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one parallel region. The primary thread prepares it and each worker fills in its own place. The
 * runtime's fork and join order those writes.
 */
final class Team {
    private static final int MAX_SIZE = 4096;

    final long id;
    private final AtomicBoolean claimed = new AtomicBoolean(true);
    private long[] arrows = {};
    private @Nullable OmpThread[] workers = {};
    private int size;

    Team(long id) {
        this.id = id;
    }

    boolean tryClaim() {
        return claimed.compareAndSet(false, true);
    }

    /** Makes room for the workers, and starts an arrow to each from the slice that is being begun. */
    void prepare(int parallelism, Recorder primary) {
        size = Math.max(0, Math.min(parallelism, MAX_SIZE));
        if (size > arrows.length) {
            workers = Arrays.copyOf(workers, size);
            arrows = new long[size];
        }
        for (int i = 1; i < size; i++) {
            arrows[i] = primary.newArrow();
            primary.arrowOut(arrows[i]);
        }
    }

    /** Tells whether the worker has a place, and so will be dismissed. */
    boolean enrol(int index, OmpThread worker) {
        if (index < size) {
            workers[index] = worker;
        }
        return index < size;
    }

    long arrowTo(int index) {
        return index == 0 ? Recorder.NO_ARROW : arrows[index];
    }

    /**
     * Ends the workers' slices. Their own threads hear of the end only when the next region wakes them, if one ever
     * does. Until then they wait in the closing barrier, which makes it safe to write for them.
     */
    void dismiss(long time) {
        for (int i = 1; i < size; i++) {
            OmpThread worker = workers[i];
            if (worker != null) {
                worker.leaveTeam(time);
                workers[i] = null;
            }
        }
    }

    void release() {
        size = 0;
        claimed.set(false);
    }
}
