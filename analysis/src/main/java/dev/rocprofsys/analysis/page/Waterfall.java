package dev.rocprofsys.analysis.page;

import dev.rocprofsys.analysis.graph.WaitGraph;
import dev.rocprofsys.analysis.numbers.IndexSort;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.WaitSite;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A slow instance of an operation, with what it did on its own thread and on others. The very slowest is mostly the
 * first, which loads the classes, so this is the one at the 95th percentile.
 *
 * @param startNs counts from the start of the run
 * @param bars each after the one that it is part of; none if the trace has no instance
 * @param leftOut how many bars were too short to earn a row
 */
record Waterfall(String name, long startNs, List<Bar> bars, int leftOut) {
    private static final int MOST_BARS = 30;

    /**
     * One row.
     *
     * @param from counts from the start of the instance
     * @param cause set for a wait
     * @param detail where a wait was and for what, or else the thread if the row begins to use one
     */
    record Bar(
            String name,
            int depth,
            long from,
            long nanos,
            @Nullable Cause cause,
            String detail) {}

    static List<Waterfall> ofEach(WaitGraph graph, OperationIndex index, List<String> names) {
        Slices slices = graph.timeline().slices();
        Map<Integer, Longs> instances = new HashMap<>();
        index.members()
                .filter(slice -> index.instanceOf(slice) == slice)
                .forEach(slice -> instances
                        .computeIfAbsent(index.numberOf(slice), unused -> new Longs())
                        .add(slice));
        Map<Integer, Integer> chosen = new HashMap<>();
        instances.forEach((number, all) -> {
            Longs inOrder = IndexSort.sorted(all.stream().mapToInt(slice -> (int) slice), slices::duration);
            chosen.put(number, (int) inOrder.get(inOrder.size() - 1 - inOrder.size() / 20));
        });
        Map<Integer, Longs> parts = new HashMap<>();
        chosen.values().forEach(instance -> parts.put(instance, new Longs()));
        index.members()
                .filter(slice -> !slices.role(slice).isInstant())
                .forEach(slice ->
                        Optional.ofNullable(parts.get(index.instanceOf(slice))).ifPresent(known -> known.add(slice)));
        return IntStream.range(0, names.size())
                .mapToObj(number -> Optional.ofNullable(chosen.get(number))
                        .map(instance -> of(graph, instance, parts.getOrDefault(instance, new Longs())))
                        .orElse(new Waterfall(names.get(number), 0, List.of(), 0)))
                .toList();
    }

    private static Waterfall of(WaitGraph graph, int instance, Longs parts) {
        Slices slices = graph.timeline().slices();
        List<Integer> during = parts.stream()
                .mapToObj(slice -> (int) slice)
                .filter(slice -> slice != instance && slices.start(slice) < slices.end(instance))
                .sorted(Comparator.comparingLong(slice -> -slices.duration(slice) - queued(slices, slice)))
                .toList();
        List<Integer> kept = during.subList(0, Math.min(MOST_BARS, during.size()));
        Map<Integer, List<Integer>> children = kept.stream()
                .sorted(Comparator.comparingLong(slices::start))
                .collect(Collectors.groupingBy(slice -> {
                    int above = slices.parent(slice);
                    while (above != Slices.NONE && above != instance && !kept.contains(above)) {
                        above = slices.parent(above);
                    }
                    return above == Slices.NONE ? instance : above;
                }));
        List<Bar> bars = new ArrayList<>();
        addBars(graph, instance, instance, 0, children, bars);
        return new Waterfall(
                slices.name(instance),
                slices.start(instance) - graph.timeline().start(),
                bars,
                during.size() - kept.size());
    }

    private static void addBars(
            WaitGraph graph, int instance, int slice, int depth, Map<Integer, List<Integer>> children, List<Bar> bars) {
        Slices slices = graph.timeline().slices();
        long from = slices.start(slice) - slices.start(instance);
        // A request's own arrow leads to where a thread took the request up.
        long queued = slices.cause(slice) == instance ? from : Math.min(from, queued(slices, slice));
        if (100 * queued > slices.duration(instance)) {
            bars.add(new Bar("queued: " + slices.name(slice), depth, from - queued, queued, Cause.QUEUED, ""));
        }
        Cause cause = null;
        String detail = depth <= 1
                        && slices.track(slice).isThread()
                        && (slice == instance || slices.track(slice) != slices.track(instance))
                ? "on " + slices.track(slice).name()
                : "";
        if (slices.is(slice, Role.WAIT)) {
            WaitSite site = slices.waitOf(slice).site();
            cause = Cause.of(graph.stateOf(slice), site);
            detail = (site.stack() == null ? "" : "at " + Occupation.placeOf(site))
                    + (site.target().isEmpty() ? "" : " for " + site.targetType());
        }
        bars.add(new Bar(slices.name(slice), depth, from, slices.duration(slice), cause, detail.strip()));
        children.getOrDefault(slice, List.of())
                .forEach(child -> addBars(graph, instance, child, depth + 1, children, bars));
    }

    private static long queued(Slices slices, int slice) {
        return slices.is(slice, Role.TASK) ? slices.number(slice) : 0;
    }
}
