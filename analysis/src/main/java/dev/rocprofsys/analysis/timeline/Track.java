package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.analysis.numbers.Longs;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A thread, or any other row of slices. Its slices have the numbers from {@link #first} up to {@link #limit}. */
public final class Track {
    final int index;
    private final long uuid;
    String name = "";
    TracedProcess process;
    boolean thread;
    long tid;
    int first;
    int limit;
    /** The thread that this row is drawn beside, or itself. */
    Track owner = this;
    /** While the trace is read, the open slices in order of their starts, each paired with the segment that it began in. */
    @Nullable
    Longs open;

    /** Null unless virtual threads take turns on it. */
    @Nullable
    Lane lane;

    private @Nullable Map<Samples.Source, Samples> samples;
    private @Nullable ThreadLog log;

    Track(int index, long uuid, TracedProcess process) {
        this.uuid = uuid;
        this.index = index;
        this.process = process;
    }

    /** Its place in {@link Timeline#tracks}. */
    public int index() {
        return index;
    }

    /** Its id in the file. */
    public long uuid() {
        return uuid;
    }

    public String name() {
        return name;
    }

    public TracedProcess process() {
        return process;
    }

    /** True of the lanes of virtual threads too. */
    public boolean isThread() {
        return thread;
    }

    /** The operating system's number of a platform thread, and otherwise 0. */
    public long tid() {
        return tid;
    }

    public Track owner() {
        return owner;
    }

    public int first() {
        return first;
    }

    public int limit() {
        return limit;
    }

    public Samples samples(Samples.Source source) {
        return samples == null ? Samples.NONE : samples.getOrDefault(source, Samples.NONE);
    }

    /** In order of time. Each call makes the list anew. */
    public List<ThreadTimes> times() {
        return log == null ? List.of() : log.times();
    }

    /** In no order. A carrier has those of unrecorded virtual threads only if they held on to it. */
    public Stream<SummedWaits> summedWaits() {
        return log == null ? Stream.empty() : log.waits();
    }

    ThreadLog log(WaitSites sites) {
        log = log == null ? new ThreadLog(sites) : log;
        return log;
    }

    Samples samplesToFill(Samples.Source source, CallStacks stacks) {
        samples = samples == null ? new EnumMap<>(Samples.Source.class) : samples;
        return samples.computeIfAbsent(source, unused -> new Samples(stacks));
    }

    void sortSamples() {
        if (samples != null) {
            samples.values().forEach(Samples::sort);
        }
    }
}
