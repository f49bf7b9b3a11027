package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.graph.Moment;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a finding is on the timeline.
 *
 * @param threads those with most of its time first
 * @param example the middle of its longest step, if it has any
 */
public record Extent(
        List<Track> threads, long from, long to, @Nullable Moment example) {

    public static Extent of(Steps steps, IntStream chosen) {
        Tally<Track> threads = new Tally<>();
        long from = Long.MAX_VALUE;
        long to = Long.MIN_VALUE;
        int longest = Steps.NONE;
        for (int step : (Iterable<Integer>) chosen::iterator) {
            long length = steps.to(step) - steps.from(step);
            threads.add(steps.track(step), length);
            from = Math.min(from, steps.from(step));
            to = Math.max(to, steps.to(step));
            longest = longest == Steps.NONE || length > steps.to(longest) - steps.from(longest) ? step : longest;
        }
        return longest == Steps.NONE
                ? new Extent(List.of(), 0, 0, null)
                : new Extent(threads.ranked(), from, to, new Moment(steps.track(longest), steps.middle(longest)));
    }

    public static Extent ofWhole(Timeline timeline) {
        return new Extent(List.of(), timeline.start(), timeline.end(), null);
    }
}
