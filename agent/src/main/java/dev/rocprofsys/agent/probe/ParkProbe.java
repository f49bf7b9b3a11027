package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.bridge.ParkEvents;
import dev.rocprofsys.agent.wait.Waits;
import org.jspecify.annotations.Nullable;

/** Parking and unparking. */
public final class ParkProbe extends ParkEvents {
    private final Waits waits;

    public ParkProbe(Waits waits) {
        this.waits = waits;
    }

    @Override
    protected long parking(@Nullable Object blocker, long timeoutNanos) {
        return timeoutNanos <= 0 ? 0 : waits.begin(null, blocker, 0, timeoutNanos);
    }

    @Override
    public void parked(long since, @Nullable Object blocker) {
        waits.end(since, null, blocker, 0, 0);
    }

    @Override
    public boolean unparking(@Nullable Thread thread) {
        if (thread != null) {
            waits.wakers.unparking(thread);
        }
        return false;
    }

    @Override
    public void pinning() {
        waits.pinning();
    }
}
