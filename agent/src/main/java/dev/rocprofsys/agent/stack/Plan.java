package dev.rocprofsys.agent.stack;

import dev.rocprofsys.agent.thread.StartOrder;
import dev.rocprofsys.core.event.StackSample.Kind;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.IndexList;
import dev.rocprofsys.core.settings.Setting;
import dev.rocprofsys.core.settings.Settings;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the {@code SAMPLING_*} settings ask for: which kinds of sample, how often, when and of which threads. */
public final class Plan {
    private static final long BYTES_PER_ALLOCATION_SAMPLE = 2 << 20;

    /** The threads are indices in the {@link StartOrder}, or null for all. */
    private record Trigger(
            long interval, long start, @Nullable BitSet threads) {}

    private final Map<Kind, Trigger> triggers = new EnumMap<>(Kind.class);
    private final Configuration settings;
    private final StartOrder order;
    private final long launch;
    private final long start;
    private final long duration;
    private final boolean cpuCountsAsWall;

    /** Delays count from the time {@code launch}. */
    public Plan(Configuration settings, StartOrder order, long launch) {
        this.settings = settings;
        this.order = order;
        this.launch = launch;
        boolean cpu = settings.get(Settings.SAMPLING_CPUTIME);
        boolean wall = settings.get(Settings.SAMPLING_REALTIME);
        boolean unchosen = !cpu && !wall;
        double hertz = settings.get(Settings.SAMPLING_FREQ);
        double delay = settings.get(Settings.SAMPLING_DELAY);
        if (cpu || unchosen) {
            add(
                    Kind.CPU,
                    nanos(1 / positiveOr(Settings.SAMPLING_CPUTIME_FREQ, hertz)),
                    positiveOr(Settings.SAMPLING_CPUTIME_DELAY, delay),
                    Settings.SAMPLING_CPUTIME_TIDS);
        }
        if (wall) {
            add(
                    Kind.WALL,
                    nanos(1 / positiveOr(Settings.SAMPLING_REALTIME_FREQ, hertz)),
                    positiveOr(Settings.SAMPLING_REALTIME_DELAY, delay),
                    Settings.SAMPLING_REALTIME_TIDS);
        }
        if (unchosen) {
            add(Kind.ALLOC, BYTES_PER_ALLOCATION_SAMPLE, delay, Settings.SAMPLING_TIDS);
        }
        long earliest = Long.MAX_VALUE;
        for (Trigger trigger : triggers.values()) {
            earliest = Math.min(earliest, trigger.start);
        }
        this.start = earliest;
        this.cpuCountsAsWall = unchosen;
        double seconds = settings.get(Settings.SAMPLING_DURATION);
        this.duration = seconds > 0 ? nanos(seconds) : Long.MAX_VALUE;
    }

    public boolean has(Kind kind) {
        return triggers.containsKey(kind);
    }

    /** In the unit of the kind's weight. The plan must {@link #has have} that kind. */
    public long interval(Kind kind) {
        return Objects.requireNonNull(triggers.get(kind)).interval;
    }

    /** By default no signal takes wall samples. The CPU samples and the recorded waits make up wall time instead. */
    boolean cpuCountsAsWall() {
        return cpuCountsAsWall;
    }

    /** When the first kind is due. */
    public long start() {
        return start;
    }

    public boolean isOverAt(long time) {
        return time - start >= duration;
    }

    boolean wants(Kind kind, long time, SampledThread thread) {
        Trigger trigger = triggers.get(kind);
        if (trigger == null || time - trigger.start < 0 || isOverAt(time)) {
            return false;
        }
        return trigger.threads == null || isAmong(trigger.threads, thread);
    }

    private boolean isAmong(BitSet indices, SampledThread thread) {
        int index = indices.nextSetBit(0);
        while (index >= 0 && !order.isAt(index, thread.javaId())) {
            index = indices.nextSetBit(index + 1);
        }
        return index >= 0;
    }

    private void add(Kind kind, long interval, double delay, Setting<String> threads) {
        String own = settings.get(threads);
        String list = meansAll(own) ? settings.get(Settings.SAMPLING_TIDS) : own;
        BitSet indices = meansAll(list) ? null : IndexList.indices(list, 0);
        triggers.put(kind, new Trigger(interval, launch + nanos(delay), indices));
    }

    /** An empty list, which reads as none, is the native tool's way to say all. */
    private static boolean meansAll(String list) {
        return list.equals(IndexList.ALL) || list.equals(IndexList.NONE);
    }

    private double positiveOr(Setting<Double> setting, double inherited) {
        double value = settings.get(setting);
        return value > 0 ? value : inherited;
    }

    private static long nanos(double seconds) {
        return (long) (seconds * 1e9);
    }
}
