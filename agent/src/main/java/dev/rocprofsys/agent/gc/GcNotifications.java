package dev.rocprofsys.agent.gc;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.GcInfo;
import dev.rocprofsys.agent.internals.Beans;
import dev.rocprofsys.core.Heap;
import dev.rocprofsys.core.Losses;
import java.lang.management.GarbageCollectorMXBean;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import javax.management.ListenerNotFoundException;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.NotificationListener;
import javax.management.openmbean.CompositeData;

/** Listens to the collectors' MXBeans, which needs no MBean server. */
final class GcNotifications implements NotificationListener {
    private static final long MILLISECOND = 1_000_000;
    private static final long MAX_DELIVERY_NANOS = 1_000 * MILLISECOND;

    private final PauseLog log;
    private final Losses losses;
    private final Map<GarbageCollectorMXBean, Long> delivered = new ConcurrentHashMap<>();

    GcNotifications(PauseLog log, Losses losses) {
        this.log = log;
        this.losses = losses;
    }

    void subscribe() {
        List<GarbageCollectorMXBean> collectors = Beans.collectors();
        for (GarbageCollectorMXBean collector : collectors) {
            rehearse(collector);
        }
        for (GarbageCollectorMXBean collector : collectors) {
            // ZGC and Shenandoah have beans for their concurrent cycles, too.
            if (collector instanceof NotificationEmitter emitter
                    && !collector.getName().endsWith("Cycles")) {
                // Listed first, so that the listener is removed even if a full heap cuts this short.
                delivered.put(collector, 0L);
                emitter.addNotificationListener(this, null, collector);
                long count = collector.getCollectionCount();
                noteDelivered(collector, count);
                log.expectReports(collector.getName(), count, collector.getCollectionTime() * MILLISECOND);
            }
        }
    }

    void unsubscribe() {
        for (GarbageCollectorMXBean collector : delivered.keySet()) {
            try {
                ((NotificationEmitter) collector).removeNotificationListener(this);
            } catch (ListenerNotFoundException e) {
                // It was never added, or a subscriber that came too late has removed it.
            }
        }
    }

    /** Waits for the notifications that are under way, unless a listener of the application holds them up. */
    void awaitDelivery() {
        long deadline = System.nanoTime() + MAX_DELIVERY_NANOS;
        for (GarbageCollectorMXBean collector : delivered.keySet()) {
            long count = collector.getCollectionCount();
            while (delivered.getOrDefault(collector, count) < count && System.nanoTime() - deadline < 0) {
                LockSupport.parkNanos(MILLISECOND);
            }
        }
    }

    @Override
    public void handleNotification(Notification notification, Object collector) {
        try {
            // The JDK's typed view would check each item with a stream, and so slow the program's own.
            CompositeData info = (CompositeData) notification.getUserData();
            CompositeData gc = (CompositeData) info.get("gcInfo");
            long id = (Long) gc.get("id");
            long end = toNanoTime(notification.getTimeStamp());
            long begin = end - (Long) gc.get("duration") * MILLISECOND;
            String cause = (String) info.get("gcCause");
            log.report(new Pause((String) info.get("gcName"), id, cause, begin, end, false, Pause.UNKNOWN));
            noteDelivered((GarbageCollectorMXBean) collector, id);
        } catch (VirtualMachineError e) {
            // The application's own listeners come next, on this thread, and must not suffer.
            losses.drop(Losses.Cause.EXHAUSTED, 1);
        } catch (RuntimeException | LinkageError e) {
            losses.disable("some " + GcWatcher.FEATURE, e.toString());
        }
    }

    /** Initialises the classes of a notification now. The first real one may come when the {@link Heap} is full. */
    private static void rehearse(GarbageCollectorMXBean collector) {
        GcInfo last = collector instanceof com.sun.management.GarbageCollectorMXBean bean ? bean.getLastGcInfo() : null;
        if (last != null) {
            Heap.requireRoom();
            new Notification("", collector.getObjectName(), 0)
                    .setUserData(new GarbageCollectionNotificationInfo("", "", "", last).toCompositeData(null));
        }
    }

    private synchronized void noteDelivered(GarbageCollectorMXBean collector, long number) {
        delivered.put(collector, Math.max(number, delivered.getOrDefault(collector, 0L)));
    }

    /** The time stamp is taken as the pause ends. GcInfo's own times count from a moment that Java cannot learn. */
    private static long toNanoTime(long epochMillis) {
        Instant middle = Instant.ofEpochMilli(epochMillis).plusNanos(MILLISECOND / 2);
        Instant wall;
        long now;
        do {
            // The next pause may fall between the two clocks.
            now = System.nanoTime();
            wall = Instant.now();
        } while (System.nanoTime() - now > MILLISECOND / 10);
        return now - middle.until(wall, ChronoUnit.NANOS);
    }
}
