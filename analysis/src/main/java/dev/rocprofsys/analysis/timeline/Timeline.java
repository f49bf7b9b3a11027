package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.perfetto.read.TraceReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A whole trace.
 *
 * @param start with {@code end}, the span that the trace has all of
 * @param counters those that have values
 * @param silence when nothing was recorded
 * @param hasAllWaits false for traces of the first release and of other tools, which lack most waits and their arrows
 */
public record Timeline(
        long start,
        long end,
        Slices slices,
        List<Track> tracks,
        List<Counter> counters,
        Intervals silence,
        Gaps gaps,
        boolean hasAllWaits) {
    /** Some 70 years. With no time above it, no sum of two overflows. */
    static final long MAX_TIME = 1L << 61;
    /** The throttle's counts are written every 100 ms or so, and only while they grow. */
    private static final long COUNT_INTERVAL_NANOS = 300_000_000;

    public static Timeline read(Path file, DoubleConsumer progress) throws IOException {
        TimelineDraft draft = new TimelineDraft();
        try (SecondThread thread = new SecondThread()) {
            Relay relay = new Relay(thread, draft);
            boolean whole = TraceReader.read(file, relay, progress);
            relay.finish();
            Timeline timeline = draft.finish(whole);
            if (timeline.wall() == 0 && draft.hasForeignData()) {
                throw new IOException(
                        file
                                + " has no track events or stack samples, and its other data, such as ftrace events, cannot be read");
            }
            return timeline;
        }
    }

    public long wall() {
        return end - start;
    }

    public Intervals span() {
        return Intervals.of(start, end);
    }

    /** The wall time without the silence. */
    public long recorded() {
        return wall() - silence.total();
    }

    public List<Counter> counters(Predicate<String> name) {
        return counters.stream().filter(counter -> name.test(counter.name())).toList();
    }

    /** When the throttle only counted some of the slices of those names. */
    public Intervals throttled(Predicate<String> names) {
        Intervals.Builder spans = new Intervals.Builder();
        int suffix = EventNames.THROTTLED_SUFFIX.length();
        for (Counter counter : counters(name ->
                name.endsWith(EventNames.THROTTLED_SUFFIX) && names.test(name.substring(0, name.length() - suffix)))) {
            for (int i = 0; i < counter.size(); i++) {
                long earliest = counter.time(i) - COUNT_INTERVAL_NANOS;
                spans.add(i == 0 ? earliest : Math.max(earliest, counter.time(i - 1)), counter.time(i));
            }
        }
        return spans.build().intersect(span());
    }

    public Stream<Samples.Sample> samples(Samples.Source source) {
        return tracks.stream().flatMap(track -> track.samples(source).all().stream());
    }

    /** The slices of the programs that no other in the trace started. */
    public int[] rootPrograms() {
        return slices.with(Role.PROGRAM)
                .filter(program -> slices.cause(program) == Slices.NONE)
                .toArray();
    }

    public Intervals intervalsOf(IntStream chosen) {
        Intervals.Builder spans = new Intervals.Builder();
        chosen.forEach(slice -> spans.add(slices.start(slice), slices.end(slice)));
        return spans.build();
    }
}
