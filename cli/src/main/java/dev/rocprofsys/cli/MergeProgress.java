package dev.rocprofsys.cli;

import dev.rocprofsys.core.Messages;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;

/** Says how far a merge has come, and on Ctrl-C makes it fail, so that it removes what it has written. */
final class MergeProgress implements LongConsumer, AutoCloseable {
    private static final int STEPS = 10;
    private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long CLEAN_UP_SECONDS = 3;

    private final long total;
    private final CountDownLatch over = new CountDownLatch(1);
    private volatile boolean interrupted;
    private long done;
    private long lastStep;
    private long lastLine = System.nanoTime();

    MergeProgress(long total) {
        this.total = total;
        Runtime.getRuntime().addShutdownHook(new Thread(this::interrupt));
    }

    @Override
    public void accept(long bytes) {
        if (interrupted) {
            throw new UncheckedIOException(new InterruptedIOException("Interrupted. Nothing is written"));
        }
        done += bytes;
        long step = done * STEPS / total;
        if (step > lastStep && System.nanoTime() - lastLine >= QUIET_NANOS) {
            Messages.info("Merging: " + done * 100 / total + "%");
            lastStep = step;
            lastLine = System.nanoTime();
        }
    }

    @Override
    public void close() {
        over.countDown();
    }

    private void interrupt() {
        interrupted = true;
        try {
            over.await(CLEAN_UP_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
