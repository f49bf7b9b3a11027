package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.bridge.MonitorEvents;
import dev.rocprofsys.agent.bridge.ParkEvents;
import dev.rocprofsys.agent.wait.Waits;
import dev.rocprofsys.core.event.WaitKind;
import java.util.concurrent.TimeUnit;

/** {@code sleep}, {@code wait} and {@code notify}, and explicit collections. The watcher sees threads enter monitors. */
public final class MonitorProbe extends MonitorEvents {
    private final Waits waits;

    public MonitorProbe(Waits waits) {
        this.waits = waits;
    }

    @Override
    public long sleeping() {
        return waits.begin(WaitKind.SLEEP, null, 0, ParkEvents.NO_TIMEOUT);
    }

    @Override
    public void slept(long since) {
        waits.end(since, WaitKind.SLEEP, null, 0, 0);
    }

    @Override
    public void waiting(Object monitor, long timeoutMillis) {
        long timeout = timeoutMillis == 0 ? ParkEvents.NO_TIMEOUT : TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
        waits.begin(WaitKind.NOTIFICATION, monitor, 0, timeout);
    }

    @Override
    public void resumed() {
        waits.endNative(true);
    }

    @Override
    public void interrupted() {
        waits.endNative(false);
    }

    @Override
    public void notified(Object monitor) {
        waits.wakers.notified(monitor);
    }

    @Override
    public long collecting() {
        return waits.begin(WaitKind.COLLECTION, null, 0, ParkEvents.NO_TIMEOUT);
    }

    @Override
    public void collected(long since) {
        waits.end(since, WaitKind.COLLECTION, null, 0, 0);
    }

    @Override
    public void servingTimer(Object monitor) {
        waits.setIdleMonitor(monitor);
    }
}
