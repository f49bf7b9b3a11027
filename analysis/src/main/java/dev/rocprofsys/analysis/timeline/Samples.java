package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.analysis.numbers.IndexSort;
import dev.rocprofsys.analysis.numbers.Longs;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.stream.IntStream;

/** One thread's samples from one source, in order of time. */
public final class Samples {
    static final Samples NONE = new Samples(new CallStacks());

    public enum Source {
        CPU,
        WALL,
        ALLOC,
        LOCK
    }

    /** The weight is bytes for an allocation, and otherwise nanoseconds. */
    public record Sample(long time, long weight, CallStack stack) {}

    private final CallStacks stacks;
    private Longs times = new Longs();
    private Longs weights = new Longs();
    private Longs stackNumbers = new Longs();

    Samples(CallStacks stacks) {
        this.stacks = stacks;
    }

    public List<Sample> all() {
        return new View(0, times.size());
    }

    public List<Sample> between(long from, long to) {
        return from >= to ? List.of() : new View(times.countBelow(from), times.countBelow(to));
    }

    void add(long time, long weight, int stack) {
        times.add(time);
        weights.add(weight);
        stackNumbers.add(stack);
    }

    void sort() {
        Longs order = IndexSort.sorted(IntStream.range(0, times.size()), times::get);
        times = Slices.reordered(times, order);
        weights = Slices.reordered(weights, order);
        stackNumbers = Slices.reordered(stackNumbers, order);
    }

    private final class View extends AbstractList<Sample> implements RandomAccess {
        private final int first;
        private final int limit;

        View(int first, int limit) {
            this.first = first;
            this.limit = limit;
        }

        @Override
        public Sample get(int index) {
            int at = first + Objects.checkIndex(index, size());
            return new Sample(times.get(at), weights.get(at), stacks.get((int) stackNumbers.get(at)));
        }

        @Override
        public int size() {
            return limit - first;
        }
    }
}
