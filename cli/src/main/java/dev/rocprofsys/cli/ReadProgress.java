package dev.rocprofsys.cli;

import dev.rocprofsys.core.Messages;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleConsumer;

/** Says how far the reading of traces has come, once that has taken a while. */
final class ReadProgress implements DoubleConsumer {
    private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(1);

    private long lastLine = System.nanoTime();
    private int lastPercent;

    @Override
    public void accept(double share) {
        int percent = (int) (share * 100);
        boolean due = percent >= lastPercent + 5 && System.nanoTime() - lastLine >= QUIET_NANOS;
        if (percent > lastPercent && (due || (percent == 100 && lastPercent > 0))) {
            Messages.info(percent < 100 ? "Reading: " + percent + "%" : "Analysing");
            lastPercent = percent;
            lastLine = System.nanoTime();
        }
    }

    static IOException heapTooSmall(OutOfMemoryError cause) {
        return new IOException(
                "The trace needs more than this heap of "
                        + (Runtime.getRuntime().maxMemory() >> 20)
                        + " MB. Give it a larger one, as in java -Xmx4g -jar ...",
                cause);
    }
}
