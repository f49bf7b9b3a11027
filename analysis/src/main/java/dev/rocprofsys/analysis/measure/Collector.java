package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import java.util.List;

/**
 * The garbage collector's pauses, and the allocations behind them.
 *
 * @param pauseNs of all processes
 */
public record Collector(
        long pauses, long pauseNs, long maxPauseNs, String mainCause, long allocatedBytes, List<Site> allocationSites) {
    private static final int MAX_SITES = 20;

    /** The bytes are those that its samples stand for. */
    public record Site(String place, String type, long bytes) {}

    private record Key(String place, String type) {}

    public static Collector of(Timeline timeline) {
        Slices slices = timeline.slices();
        Tally<String> causes = new Tally<>();
        slices.with(Role.GC_PAUSE)
                .forEach(pause -> causes.add(slices.label(pause).detail(), slices.duration(pause)));
        Tally<CallStack> stacks = allocations(timeline);
        Tally<Key> sites = new Tally<>();
        for (CallStack stack : stacks.ranked()) {
            String type = stack.leaf().function().replaceFirst("^new ", "");
            sites.add(new Key(Places.describe(stack.caller()), type), stacks.get(stack));
        }
        return new Collector(
                slices.with(Role.GC_PAUSE).count(),
                causes.total(),
                slices.with(Role.GC_PAUSE).mapToLong(slices::duration).max().orElse(0),
                causes.largestOr(""),
                sites.total(),
                sites.ranked().stream()
                        .limit(MAX_SITES)
                        .map(key -> new Site(key.place, key.type, sites.get(key)))
                        .toList());
    }

    public static Tally<CallStack> allocations(Timeline timeline) {
        Tally<CallStack> stacks = new Tally<>();
        timeline.samples(Samples.Source.ALLOC).forEach(sample -> stacks.add(sample.stack(), sample.weight()));
        return stacks;
    }
}
