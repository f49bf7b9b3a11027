package dev.rocprofsys.nativebridge.gpu;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.Source;
import org.jspecify.annotations.Nullable;

/**
 * Says so when a GPU's driver hangs. Nothing can end such a call, and nothing waits for it.
 *
 * <p>It counts the time that the drain has seen go by, so that a pause of the whole process is not taken for a hang.
 */
final class Watchdog implements Source {
    private static final long LONGEST_DRAIN_INTERVAL_MILLIS = 250;

    /** What is enough to report at the end, when the call will have no more time. */
    private static final long PATIENCE_AT_EXIT_MILLIS = 2_000;

    private record Call(String what, long patienceMillis) {}

    private final Losses losses;
    private volatile @Nullable Call current;

    // The drain's own.
    private @Nullable Call watched;
    private long waitedMillis;
    private long lastPoll;

    Watchdog(Losses losses) {
        this.losses = losses;
    }

    void begin(String what, long patienceMillis) {
        current = new Call(what, patienceMillis);
    }

    void end() {
        current = null;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // An equal call is a later one.
    public void poll() {
        long now = System.nanoTime() / 1_000_000;
        Call call = current;
        waitedMillis = call == watched ? waitedMillis + Math.min(now - lastPoll, LONGEST_DRAIN_INTERVAL_MILLIS) : 0;
        watched = call;
        lastPoll = now;
        if (call != null && waitedMillis >= call.patienceMillis()) {
            report(call);
        }
    }

    @Override
    public void stop() {
        poll();
        if (watched != null && waitedMillis >= PATIENCE_AT_EXIT_MILLIS) {
            report(watched);
        }
    }

    private void report(Call call) {
        losses.disable("GPU counters", call.what() + " has not answered for " + waitedMillis / 1000 + " s");
    }
}
