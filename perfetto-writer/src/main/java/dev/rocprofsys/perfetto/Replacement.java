package dev.rocprofsys.perfetto;

import dev.rocprofsys.core.AgentThread;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.locks.LockSupport;

/**
 * Renames a successor over the trace, and frees the old trace. For a large file each step takes tens of milliseconds,
 * or hundreds where ext4 first writes the renamed file out. The drain cannot spare that time, and writes on meanwhile.
 */
final class Replacement extends AgentThread {
    private static final long STEP_NANOS = 1_000_000;

    private final Path successor;
    private final Path trace;
    private final Closeable oldTrace;
    private volatile boolean renamed;

    Replacement(Path successor, Path trace, Closeable oldTrace) {
        super("ring");
        this.successor = successor;
        this.trace = trace;
        this.oldTrace = oldTrace;
    }

    @Override
    public void run() {
        try {
            replace();
        } catch (IOException | OutOfMemoryError e) {
            // The drain tries again, and reports the failure.
        }
    }

    /** Waits for the rename if it is under way and {@code waits} says so. Does it here if this thread could not. */
    void complete(boolean waits) throws IOException {
        while (waits && !renamed && isAlive()) {
            interrupted();
            LockSupport.parkNanos(STEP_NANOS);
        }
        if (!isAlive() && !renamed) {
            replace();
        }
    }

    private void replace() throws IOException {
        Files.move(successor, trace, StandardCopyOption.ATOMIC_MOVE);
        renamed = true;
        oldTrace.close();
    }
}
