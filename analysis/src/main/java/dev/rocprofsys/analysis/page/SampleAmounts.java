package dev.rocprofsys.analysis.page;

import dev.rocprofsys.analysis.measure.Hotspot;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.List;
import java.util.stream.Stream;

/** The samples of one source. The amount is their weight. */
record SampleAmounts(Samples.Source source, Amounts<Context> amounts) {
    record Context(int stack, int operation) {}

    /** Wall and lock samples only repeat the waits, unless the trace is one that lacks those. */
    static List<Samples.Source> sourcesOf(Timeline timeline) {
        return Stream.of(Samples.Source.values())
                .filter(source ->
                        source == Samples.Source.CPU || source == Samples.Source.ALLOC || !timeline.hasAllWaits())
                .filter(source -> timeline.tracks().stream()
                        .anyMatch(track -> !track.samples(source).all().isEmpty()))
                .toList();
    }

    /** The JVM's own threads get one frame for each kind, so that they do not crowd out the program. */
    static SampleAmounts of(RunDetails.Parts parts, Samples.Source source) {
        Amounts.Builder<Context> amounts = new Amounts.Builder<>();
        for (Track track : parts.graph().timeline().tracks()) {
            int lane = parts.lanes().of(track);
            for (Samples.Sample sample : lane == ThreadLanes.NONE
                    ? List.<Samples.Sample>of()
                    : track.samples(source).all()) {
                int stack = sample.stack().hasJava() || sample.stack().isUnsampled()
                        ? parts.calls().numberOf(sample.stack())
                        : parts.calls().numberOf(Stream.of(Hotspot.threadKind(track)));
                Context origin = new Context(stack, parts.operations().numberAt(track, sample.time()));
                amounts.add(lane, parts.grid().stepOf(sample.time()), origin, sample.weight());
            }
        }
        return new SampleAmounts(source, amounts.build());
    }
}
