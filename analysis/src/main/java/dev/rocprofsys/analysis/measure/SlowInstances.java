package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.numbers.Distribution;
import dev.rocprofsys.analysis.numbers.IndexSort;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The instances of one region.
 *
 * @param slowest the slowest hundredth of them
 */
public record SlowInstances(String name, long count, long p50Ns, long p99Ns, List<Instance> slowest) {
    private static final int MAX_SLOWEST = 1000;

    /** Its start counts from that of the trace. */
    public record Instance(String thread, long startNs, long ns) {}

    public static Longs slowestFirst(Slices slices, String name) {
        IntStream instances = IntStream.range(0, slices.size())
                .filter(slice ->
                        slices.name(slice).equals(name) && !slices.role(slice).isInstant());
        return IndexSort.sorted(instances, slice -> -slices.duration(slice));
    }

    public static SlowInstances of(Timeline timeline, String name, Longs slowestFirst) {
        Slices slices = timeline.slices();
        Distribution times = Distribution.of(slowestFirst.stream().map(slice -> slices.duration((int) slice)));
        List<Instance> slowest = slowestFirst.stream()
                .mapToInt(slice -> (int) slice)
                .limit(Math.min(MAX_SLOWEST, (slowestFirst.size() + 99) / 100))
                .mapToObj(slice -> new Instance(
                        slices.track(slice).name(), slices.start(slice) - timeline.start(), slices.duration(slice)))
                .toList();
        return new SlowInstances(name, slowestFirst.size(), times.p50(), times.p99(), slowest);
    }
}
