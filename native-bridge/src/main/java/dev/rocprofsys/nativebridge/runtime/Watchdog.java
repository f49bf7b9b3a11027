package dev.rocprofsys.nativebridge.runtime;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.recording.Source;
import org.jspecify.annotations.Nullable;

/**
 * Says so when a GPU's driver hangs. Nothing can end such a call, and nothing waits for it.
 *
 * <p>The watchdog counts only time that the drain has seen go by, so that a pause of the whole process is not taken for a hang.
 */
public final class Watchdog implements Source {
    private static final long LONGEST_DRAIN_INTERVAL_MILLIS = 250;

    /** At exit a call gets no more time, so a shorter wait counts as a hang. */
    private static final long PATIENCE_AT_EXIT_MILLIS = 2_000;

    private record PendingCall(String what, long patienceMillis) {}

    private final String feature;
    private final Losses losses;
    private volatile @Nullable PendingCall current;

    // Only the drain thread touches these.
    private @Nullable PendingCall watched;
    private long waitedMillis;
    private long lastPoll;

    /** The {@code feature} completes "Not recording ...". */
    public Watchdog(String feature, Losses losses) {
        this.feature = feature;
        this.losses = losses;
    }

    public void begin(String what, long patienceMillis) {
        current = new PendingCall(what, patienceMillis);
    }

    public void end() {
        current = null;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // An equal call is a later one.
    public void poll() {
        long now = System.nanoTime() / 1_000_000;
        PendingCall call = current;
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

    private void report(PendingCall call) {
        losses.disable(feature, call.what() + " has not answered for " + waitedMillis / 1000 + " s");
    }
}
