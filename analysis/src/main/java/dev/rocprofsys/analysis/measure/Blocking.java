package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** When threads were blocked where no slice shows a wait. Wall samples tell, each for the time around it. */
public final class Blocking {
    private final Timeline timeline;
    private final Intervals gcPauses;
    private final Map<Track, Intervals> parked = new HashMap<>();

    public Blocking(Timeline timeline) {
        this.timeline = timeline;
        this.gcPauses = timeline.intervalsOf(timeline.slices().with(Role.GC_PAUSE));
    }

    public Intervals gcPauses() {
        return gcPauses;
    }

    /** When it waited for another thread in a way that has no arrow, as at a queue or a condition. */
    public Intervals parked(Track track) {
        return track.samples(Samples.Source.WALL).all().isEmpty()
                ? Intervals.NONE
                : parked.computeIfAbsent(track, unused -> in(track, CallStack.State.PARKED));
    }

    public Intervals in(Track track, CallStack.State... states) {
        if (track.samples(Samples.Source.WALL).all().isEmpty()) {
            return Intervals.NONE;
        }
        List<CallStack.State> wanted = List.of(states);
        List<Samples.Sample> samples = untraced(track);
        Intervals.Builder spans = new Intervals.Builder();
        for (int i = 0; i < samples.size(); i++) {
            Samples.Sample sample = samples.get(i);
            if (wanted.contains(sample.stack().state())) {
                // Samples come a little late, which would leave slivers between them.
                long next = i + 1 < samples.size() ? samples.get(i + 1).time() : Long.MAX_VALUE;
                long step = next - sample.time() < 2 * sample.weight() ? next - sample.time() : sample.weight();
                spans.add(sample.time() - sample.weight() / 2, sample.time() - sample.weight() / 2 + step);
            }
        }
        return spans.build();
    }

    /** The wall samples that fall in no wait's slice and in no pause. */
    public List<Samples.Sample> untraced(Track track) {
        Slices slices = timeline.slices();
        return track.samples(Samples.Source.WALL).all().stream()
                .filter(sample -> {
                    int slice = slices.at(track, sample.time());
                    return !gcPauses.contains(sample.time())
                            && (slice == Slices.NONE || !slices.role(slice).isWait());
                })
                .toList();
    }
}
