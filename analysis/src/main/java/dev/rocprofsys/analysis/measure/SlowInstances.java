package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.numbers.Distribution;
import dev.rocprofsys.analysis.numbers.IndexSort;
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

    public static int[] slowestFirst(Slices slices, String name) {
        int[] instances = IntStream.range(0, slices.size())
                .filter(slice ->
                        slices.name(slice).equals(name) && !slices.role(slice).isInstant())
                .toArray();
        IndexSort.sort(instances, (a, b) -> Long.compare(slices.duration(b), slices.duration(a)));
        return instances;
    }

    public static SlowInstances of(Timeline timeline, String name, int[] slowestFirst) {
        Slices slices = timeline.slices();
        Distribution times = Distribution.of(
                IntStream.of(slowestFirst).mapToLong(slices::duration).toArray());
        List<Instance> slowest = IntStream.of(slowestFirst)
                .limit(Math.min(MAX_SLOWEST, (slowestFirst.length + 99) / 100))
                .mapToObj(slice -> new Instance(
                        slices.track(slice).name(), slices.start(slice) - timeline.start(), slices.duration(slice)))
                .toList();
        return new SlowInstances(name, slowestFirst.length, times.p50(), times.p99(), slowest);
    }
}
