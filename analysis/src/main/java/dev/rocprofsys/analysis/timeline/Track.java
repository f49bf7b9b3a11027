package dev.rocprofsys.analysis.timeline;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A thread, or any other row of slices. Its slices have the numbers from {@link #first} up to {@link #limit}. */
public final class Track {
    final int index;
    String name = "";
    TracedProcess process;
    boolean thread;
    int first;
    int limit;

    /** The thread that this row is drawn beside, or itself. */
    Track owner = this;

    private @Nullable Map<Samples.Source, Samples> samples;

    Track(int index, TracedProcess process) {
        this.index = index;
        this.process = process;
    }

    public String name() {
        return name;
    }

    public TracedProcess process() {
        return process;
    }

    /** True of virtual threads too. */
    public boolean isThread() {
        return thread;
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

    void addSample(Samples.Source source, Samples.Sample sample) {
        samples = samples == null ? new EnumMap<>(Samples.Source.class) : samples;
        samples.computeIfAbsent(source, unused -> new Samples()).add(sample);
    }

    void sortSamples() {
        if (samples != null) {
            samples.values().forEach(Samples::sort);
        }
    }
}
