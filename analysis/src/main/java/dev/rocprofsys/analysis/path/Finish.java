package dev.rocprofsys.analysis.path;

import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the thread that a run ended with. */
final class Finish {
    /** A thread that is alive and in the program's code would have had two wall samples in this time. */
    private static final long SILENCE_NANOS = 250_000_000;

    private Finish() {}

    static @Nullable Moment of(Timeline timeline) {
        Slices slices = timeline.slices();
        int[] programs = timeline.rootPrograms();
        int last = (programs.length > 0 ? IntStream.of(programs) : IntStream.range(0, slices.size()))
                .reduce((a, b) -> slices.end(b) > slices.end(a) ? b : a)
                .orElse(Slices.NONE);
        if (last == Slices.NONE) {
            return timeline.tracks().isEmpty()
                    ? null
                    : new Moment(timeline.tracks().get(0), timeline.end());
        }
        Track main = slices.track(last);
        Moment survivor = programs.length > 0 ? survivorOf(main, timeline) : null;
        return survivor != null ? survivor : new Moment(main, timeline.end());
    }

    /** The program's slice lasts until the JVM ends, and only the samples show that {@code main} returned earlier. */
    private static @Nullable Moment survivorOf(Track main, Timeline timeline) {
        long gone = lastSign(main, timeline) + SILENCE_NANOS;
        List<Track> others = timeline.tracks().stream()
                .filter(track -> track.isThread() && track.process() == main.process() && track != main)
                .toList();
        if (others.stream()
                .allMatch(track -> track.samples(Samples.Source.WALL)
                        .between(gone, timeline.end())
                        .isEmpty())) {
            return null;
        }
        return others.stream()
                .filter(track -> track.first() < track.limit())
                .map(track -> new Moment(track, Math.min(timeline.end(), lastSign(track, timeline))))
                .filter(moment -> moment.time() > gone)
                .max(Comparator.comparingLong(Moment::time))
                .orElse(null);
    }

    private static long lastSign(Track track, Timeline timeline) {
        Slices slices = timeline.slices();
        long last = timeline.start();
        for (int slice = track.first(); slice < track.limit(); slice++) {
            // A life has its CPU time only if the thread ended before the JVM did.
            boolean endsWithJvm =
                    slices.is(slice, Role.PROGRAM) || (slices.is(slice, Role.LIFE) && slices.number(slice) == 0);
            last = Math.max(last, endsWithJvm ? slices.start(slice) : slices.end(slice));
        }
        List<Samples.Sample> samples = track.samples(Samples.Source.WALL).all();
        return samples.isEmpty()
                ? last
                : Math.max(last, samples.get(samples.size() - 1).time());
    }
}
