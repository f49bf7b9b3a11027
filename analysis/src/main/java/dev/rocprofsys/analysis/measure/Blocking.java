package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.TracedProcess;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** When threads were blocked where no slice shows a wait. Wall samples tell, each for the time around it. */
public final class Blocking {
    private final Timeline timeline;
    private final Map<TracedProcess, Intervals> gcPauses = new HashMap<>();
    private final Map<Track, Intervals> unseen = new HashMap<>();

    public Blocking(Timeline timeline) {
        this.timeline = timeline;
        Slices slices = timeline.slices();
        Map<TracedProcess, Intervals.Builder> pauses = new HashMap<>();
        slices.with(Role.GC_PAUSE)
                .forEach(pause -> pauses.computeIfAbsent(slices.track(pause).process(), any -> new Intervals.Builder())
                        .add(slices.start(pause), slices.end(pause)));
        pauses.forEach((process, spans) -> gcPauses.put(process, spans.build()));
    }

    /** Those of the track's own process. */
    public Intervals gcPauses(Track track) {
        return gcPauses.getOrDefault(track.process(), Intervals.NONE);
    }

    /** When nothing was recorded, or it waited for another thread with no arrow, as at a queue or a condition. */
    public Intervals unseen(Track track) {
        return track.samples(Samples.Source.WALL).all().isEmpty()
                ? timeline.silence()
                : unseen.computeIfAbsent(
                        track, unused -> in(track, CallStack.State.PARKED).union(timeline.silence()));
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
                    return !gcPauses(track).contains(sample.time())
                            && (slice == Slices.NONE || !slices.role(slice).isWait());
                })
                .toList();
    }
}
