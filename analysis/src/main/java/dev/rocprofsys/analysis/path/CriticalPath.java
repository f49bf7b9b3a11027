package dev.rocprofsys.analysis.path;

import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A path, summed by name. */
public final class CriticalPath {
    /**
     * The time of one name.
     *
     * @param kind that of most of its time
     * @param unexplainedNs the part in which it waited for something that the trace does not show
     */
    public record Step(String name, long ns, Segment.Kind kind, long unexplainedNs) {}

    private static final class Sum {
        final Tally<Segment.Kind> byKind = new Tally<>();
        long unexplained;
    }

    private final List<Step> steps;
    private final Map<Track, Intervals> legs = new LinkedHashMap<>();
    private final Intervals unexplained;

    /** The function gives the times at which a track is in code only as far as its slices tell. */
    public CriticalPath(Route route, Function<Track, Intervals> unseen) {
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
                sum.unexplained += unseen.apply(segment.track()).overlap(segment.from(), segment.to());
                onTrack.computeIfAbsent(segment.track(), track -> new Intervals.Builder())
                        .add(segment.from(), segment.to());
            }
        });
        onTrack.forEach((track, spans) -> legs.put(track, spans.build()));
        legs.forEach((track, spans) -> blind.add(spans.intersect(unseen.apply(track))));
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
}
