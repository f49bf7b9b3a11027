package dev.rocprofsys.agent.throttle;

import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.recording.Source;
import dev.rocprofsys.core.settings.Settings;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Makes the throttles, shares the process's budget among them, and puts their counts into the trace. */
public final class Throttles implements Source {
    /** A token is a task's worth of recording: about 60 bytes of trace, and half a microsecond. */
    private static final int TOKENS_A_SECOND_FOR_ONE = 4_000;

    private static final int TOKENS_A_SECOND_FOR_ALL = 16_000;
    private static final long INTERVAL_NANOS = 100_000_000;
    private static final double NANOS_PER_SECOND = 1e9;

    /** Finds the tally of the platform thread that runs the calling code. */
    public interface Tallies {
        @Nullable
        Tally tallyOfCaller();
    }

    /** A throttle whose counts go into the trace, and what it last put there. */
    private static final class Reported {
        final Throttle throttle;
        final String category;
        long count;

        Reported(Throttle throttle, String category) {
            this.throttle = throttle;
            this.category = category;
        }
    }

    public final Ticker ticker;
    final boolean enabled;

    private final Recording recording;
    private final Tallies source;
    private final AtomicInteger made = new AtomicInteger();
    private final Queue<Throttle> all = new ConcurrentLinkedQueue<>();
    private final Queue<Reported> reported = new ConcurrentLinkedQueue<>();
    private final Queue<Tally> tallies = new ConcurrentLinkedQueue<>();

    private final Map<String, Long> described = new ConcurrentHashMap<>();

    // The drain's own.
    private @Nullable Recorder recorder;
    private long lastRefill = System.nanoTime();

    public Throttles(Recording recording, Tallies source) {
        this.recording = recording;
        this.source = source;
        this.enabled = recording.configuration().get(Settings.THROTTLE);
        this.ticker = new Ticker(recording);
        recording.describe("throttled_tasks", described);
    }

    /** A throttle for slices of that name, each of which costs that many tokens. */
    public Throttle create(String category, String name, int cost) {
        Throttle throttle = createUnreported(name, cost);
        reported.add(new Reported(throttle, category));
        return throttle;
    }

    /** For events whose totals reach the trace in another way. */
    public Throttle createUnreported(String name, int cost) {
        Throttle throttle = new Throttle(this, name, Tally.slotOf(made.getAndIncrement()), cost);
        all.add(throttle);
        return throttle;
    }

    @Nullable
    Tally tallyOfCaller() {
        return source.tallyOfCaller();
    }

    /** Must come before a tally's first count. */
    void enrol(Tally tally) {
        if (tally.isUnused()) {
            tally.skipAbout(0, 1);
            tallies.add(tally);
        }
    }

    @Override
    public void poll() {
        if (System.nanoTime() - lastRefill >= INTERVAL_NANOS) {
            refill();
            report(false);
        }
    }

    @Override
    public void stop() {
        refill();
        report(true);
    }

    private void refill() {
        long now = System.nanoTime();
        double seconds = (now - lastRefill) / NANOS_PER_SECOND;
        lastRefill = now;
        forgetDeadThreads();
        int busy = 1;
        for (Throttle throttle : all) {
            busy += throttle.isOn() ? 1 : 0;
        }
        long tokens = (long) (seconds * Math.min(TOKENS_A_SECOND_FOR_ONE, TOKENS_A_SECOND_FOR_ALL / busy));
        for (Throttle throttle : all) {
            if (throttle.refill(tokens, countOf(throttle))) {
                for (Tally tally : tallies) {
                    tally.endGap(throttle.slot);
                }
            }
        }
    }

    private void forgetDeadThreads() {
        for (Iterator<Tally> each = tallies.iterator(); each.hasNext(); ) {
            Tally tally = each.next();
            if (!tally.thread.isAlive()) {
                for (Throttle throttle : all) {
                    throttle.countedByDeadThreads += tally.count(throttle.slot);
                }
                each.remove();
            }
        }
    }

    private long countOf(Throttle throttle) {
        long count = throttle.countedByDeadThreads;
        for (Tally tally : tallies) {
            count += tally.count(throttle.slot);
        }
        return count;
    }

    /** Writes the counters that have grown. Classes of two packages can share a name. */
    private void report(boolean last) {
        Map<String, Long> counts = new TreeMap<>();
        Map<String, Double> nanos = new HashMap<>();
        Map<String, String> changed = new TreeMap<>();
        for (Reported each : reported) {
            String name = each.throttle.name;
            // A counted event can still turn out to be long and be recorded, so until the end the count stays behind.
            long count = countOf(each.throttle) - (last ? 0 : tallies.size());
            if (count > each.count || (last && count != each.count)) {
                each.count = count;
                changed.put(name, each.category);
            }
            if (each.count > 0) {
                counts.put(name, counts.getOrDefault(name, 0L) + each.count);
                nanos.put(name, nanos.getOrDefault(name, 0.0) + each.throttle.countedNanos());
            }
        }
        for (Map.Entry<String, String> each : changed.entrySet()) {
            String name = each.getKey();
            recording.markThrottled(name);
            write(each.getValue(), name + EventNames.THROTTLED_SUFFIX, "runs", (double) counts.getOrDefault(name, 0L));
            if (nanos.getOrDefault(name, 0.0) > 0) {
                write(each.getValue(), name + EventNames.THROTTLED_TIME_SUFFIX, "ns", nanos.getOrDefault(name, 0.0));
            }
        }
        described.putAll(counts);
    }

    private void write(String category, String name, String unit, double value) {
        Names names = recording.buffers().names();
        recorder = recorder != null ? recorder : recording.buffers().newRecorder(Track.named("Throttled events"));
        if (recorder != null) {
            recorder.counter(names.of(category), names.of(name), names.of(unit), lastRefill, value);
        }
    }
}
