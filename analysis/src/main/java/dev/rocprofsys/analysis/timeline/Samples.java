package dev.rocprofsys.analysis.timeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** One thread's samples from one source, in order of time. */
public final class Samples {
    static final Samples NONE = new Samples();

    public enum Source {
        CPU,
        WALL,
        ALLOC,
        LOCK
    }

    /** The weight is bytes for an allocation, and otherwise nanoseconds. */
    public record Sample(long time, long weight, CallStack stack) {}

    private final List<Sample> samples = new ArrayList<>();

    public List<Sample> all() {
        return samples;
    }

    public List<Sample> between(long from, long to) {
        return samples.isEmpty() || from >= to ? List.of() : samples.subList(countBefore(from), countBefore(to));
    }

    void add(Sample sample) {
        samples.add(sample);
    }

    void sort() {
        samples.sort(Comparator.comparingLong(Sample::time));
    }

    private int countBefore(long time) {
        // Never equal, so the search ends where the first sample of that time is.
        return -1 - Collections.binarySearch(samples, null, (sample, unused) -> sample.time < time ? -1 : 1);
    }
}
