package dev.rocprofsys.analysis.path;

import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A path, summed by name and by the methods that were sampled on it. */
public final class CriticalPath {
    /**
     * The time of one name.
     *
     * @param kind that of most of its time
     * @param unexplainedNs the part in which it waited for something that the trace does not show
     */
    public record Step(String name, long ns, Segment.Kind kind, long unexplainedNs) {}

    /** A method with the time that its samples stand for. */
    public record Method(String name, long ns, CallStack.@Nullable State state) {}

    private static final int MAX_METHODS = 50;

    private record MethodKey(String name, CallStack.@Nullable State state) {}

    private static final MethodKey UNSAMPLED = new MethodKey("(not sampled)", null);

    private static final class Sum {
        final Tally<Segment.Kind> byKind = new Tally<>();
        long unexplained;
    }

    private final List<Step> steps;
    private final Map<Track, Intervals> legs = new LinkedHashMap<>();
    private final Intervals unexplained;

    public CriticalPath(Route route, Function<Track, Intervals> parked) {
        Map<String, Sum> sums = new LinkedHashMap<>();
        Map<Track, Intervals.Builder> onTrack = new LinkedHashMap<>();
        Intervals.Builder blind = new Intervals.Builder();
        route.forEach(segment -> {
            Sum sum = sums.computeIfAbsent(segment.name(), name -> new Sum());
            sum.byKind.add(segment.kind(), segment.duration());
            if (segment.kind() == Segment.Kind.UNEXPLAINED) {
                sum.unexplained += segment.duration();
                blind.add(segment.from(), segment.to());
            } else if (segment.kind() == Segment.Kind.CODE) {
                sum.unexplained += parked.apply(segment.track()).overlap(segment.from(), segment.to());
                onTrack.computeIfAbsent(segment.track(), track -> new Intervals.Builder())
                        .add(segment.from(), segment.to());
            }
        });
        onTrack.forEach((track, spans) -> legs.put(track, spans.build()));
        legs.forEach((track, spans) -> blind.add(spans.intersect(parked.apply(track))));
        unexplained = blind.build();
        steps = sums.entrySet().stream()
                .map(entry -> {
                    Sum sum = entry.getValue();
                    return new Step(
                            entry.getKey(),
                            sum.byKind.total(),
                            sum.byKind.largestOr(Segment.Kind.CODE),
                            sum.unexplained);
                })
                .sorted(Comparator.comparingLong(Step::ns).reversed())
                .toList();
    }

    /** The largest first. */
    public List<Step> steps() {
        return steps;
    }

    /** When the path is in code, on each thread. */
    public Map<Track, Intervals> legs() {
        return legs;
    }

    public Intervals unexplained() {
        return unexplained;
    }

    /** Running methods come from CPU samples. Blocked ones come from wall samples, under the name of their caller. */
    public List<Method> methods(Intervals gcPauses, Intervals sampled) {
        Tally<MethodKey> time = new Tally<>();
        legs.forEach((track, spans) -> {
            if (sampled.size() > 0) {
                time.add(UNSAMPLED, spans.minus(sampled).total());
            }
            boolean hasCpu = !track.samples(Samples.Source.CPU).all().isEmpty();
            for (Samples.Source source : List.of(Samples.Source.CPU, Samples.Source.WALL)) {
                for (Samples.Sample sample : track.samples(source).all()) {
                    if (!spans.contains(sample.time()) || gcPauses.contains(sample.time())) {
                        continue;
                    }
                    CallStack stack = sample.stack();
                    if (source == Samples.Source.CPU || (!hasCpu && stack.state() == CallStack.State.RUNNING)) {
                        time.add(new MethodKey(stack.method().function(), CallStack.State.RUNNING), sample.weight());
                    } else if (stack.state() != CallStack.State.RUNNING) {
                        time.add(new MethodKey(stack.caller().function(), stack.state()), sample.weight());
                    }
                }
            }
        });
        return time.ranked().stream()
                .filter(key -> time.get(key) > 0)
                .limit(MAX_METHODS)
                .map(key -> new Method(key.name, time.get(key), key.state))
                .toList();
    }
}
