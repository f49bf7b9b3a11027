package dev.rocprofsys.causal.progress;

import dev.rocprofsys.causal.delay.Account;
import dev.rocprofsys.causal.delay.Delays;
import dev.rocprofsys.causal.delay.VirtualClock;
import dev.rocprofsys.core.Messages;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** All progress points. A thread settles before it counts at one, so that it does so at the right virtual time. */
public final class Points {
    public static final long NO_REGION = 0;

    private static final int MAX_POINTS = 100;
    private static final int MAX_OPEN_REGIONS = 100_000;

    /** Asks for a reading at the very next visit, so that a window holds whole periods only. */
    public static final class Request {
        private final @Nullable Point point;
        private volatile @Nullable Reading reading;

        private Request(@Nullable Point point) {
            this.point = point;
        }

        public @Nullable Reading reading() {
            return reading;
        }
    }

    private record OpenRegion(Point point, long begin) {}

    private final VirtualClock clock;
    private final List<Point> all = new CopyOnWriteArrayList<>();
    private final Map<String, Point> throughput = new ConcurrentHashMap<>();
    private final Map<String, Point> latency = new ConcurrentHashMap<>();
    private final Map<Long, OpenRegion> open = new ConcurrentHashMap<>();
    private final AtomicLong lastToken = new AtomicLong();
    private final AtomicReference<@Nullable Request> request = new AtomicReference<>();
    private final AtomicBoolean overflowed = new AtomicBoolean();
    private final AtomicBoolean forgot = new AtomicBoolean();

    public Points(VirtualClock clock) {
        this.clock = clock;
    }

    public void visit(Account account, String name) {
        Point point = find(throughput, name, false);
        if (point != null) {
            account.settle();
            count(point);
        }
    }

    /** Returns the token with which any thread can {@link #end} the region, once. */
    public long begin(Account account, String name) {
        Point point = find(latency, name, true);
        if (point == null) {
            return NO_REGION;
        }
        if (open.size() >= MAX_OPEN_REGIONS) {
            // They are being abandoned, and must not fill the heap.
            open.clear();
            if (!forgot.getAndSet(true)) {
                Messages.warn("Latencies leave out the regions that are open whenever " + MAX_OPEN_REGIONS + " are");
            }
        }
        account.settle();
        point.arrivals.increment();
        long token = lastToken.incrementAndGet();
        open.put(token, new OpenRegion(point, account.virtualTime()));
        return token;
    }

    public void end(Account account, long token) {
        OpenRegion region = open.remove(token);
        if (region != null) {
            account.settle();
            region.point.nanos.add(Math.max(0, account.virtualTime() - region.begin));
            count(region.point);
        }
    }

    public long visits() {
        return all.stream().mapToLong(Point::visits).sum();
    }

    /** Replaces any earlier request. Without a point, a visit to any will do. */
    public Request readAtNextVisit(@Nullable Point point) {
        Request next = new Request(point);
        request.set(next);
        return next;
    }

    public Reading read() {
        return read(null);
    }

    private void count(Point point) {
        point.visits.increment();
        Request asked = request.get();
        if (asked != null && (asked.point == null || asked.point == point) && request.compareAndSet(asked, null)) {
            asked.reading = read(point);
        }
    }

    private Reading read(@Nullable Point visited) {
        Delays delays = clock.delays();
        long time = System.nanoTime();
        long delay = delays.total();
        Map<Point, Point.Counts> counts = new LinkedHashMap<>();
        for (Point point : all) {
            counts.put(point, point.counts());
        }
        return new Reading(time, delay, delays.selectedNanos(), counts, visited);
    }

    private @Nullable Point find(Map<String, Point> points, String name, boolean isLatency) {
        Point known = points.get(name);
        if (known != null) {
            return known;
        }
        if (points.size() >= MAX_POINTS) {
            if (!overflowed.get() && !overflowed.getAndSet(true)) {
                Messages.warn("Only the first " + MAX_POINTS + " names of progress points, and of regions, count."
                        + " The first that does not is " + name);
            }
            return null;
        }
        Point created = new Point(name, isLatency);
        Point raced = points.putIfAbsent(name, created);
        if (raced != null) {
            return raced;
        }
        all.add(created);
        return created;
    }
}
