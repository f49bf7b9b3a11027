package dev.rocprofsys.analysis.graph;

import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.ThreadTimes;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the thread that a run ended with. */
final class Finish {
    /** A thread that is alive and running leaves a sample or a reading of its clocks in this time. */
    private static final long SILENCE_NANOS = 250_000_000;

    /** These threads end the JVM on an order from outside, and not as a part of its work. */
    private static final Pattern SIGNAL_HANDLER = Pattern.compile("Signal Dispatcher|SIG\\w+ handler");

    private Finish() {}

    static @Nullable Moment of(Timeline timeline, List<ThreadHabits> habits) {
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
        Moment end = new Moment(main, timeline.end());
        // The program's slice lasts until the JVM ends, though main may have returned much earlier.
        long gone = lastSign(main, timeline, false) + SILENCE_NANOS;
        boolean showsSigns = timeline.hasAllWaits()
                ? timeline.tracks().stream()
                        .anyMatch(track -> track.process() == main.process()
                                && !track.times().isEmpty())
                : timeline.tracks().stream()
                        .anyMatch(track -> !track.samples(Samples.Source.WALL)
                                .between(gone, timeline.end())
                                .isEmpty());
        if (programs.length == 0 || !showsSigns || gone >= timeline.end()) {
            return end;
        }
        return timeline.tracks().stream()
                .filter(track -> track.isThread() && track.process() == main.process() && track != main)
                .filter(track -> track.first() < track.limit()
                        && !SIGNAL_HANDLER.matcher(track.name()).matches())
                .map(track -> new Moment(
                        track, Math.min(timeline.end(), lastSign(track, timeline, habits.get(track.index()).worker))))
                .filter(moment -> moment.time() > gone)
                .max(Comparator.comparingLong(Moment::time))
                .orElse(end);
    }

    /** For a worker that is the end of its last task. A wait that never ended is a sign only of the main thread. */
    private static long lastSign(Track track, Timeline timeline, boolean worker) {
        Slices slices = timeline.slices();
        boolean main = slices.is(track.first(), Role.PROGRAM);
        long last = timeline.start();
        for (int slice = track.first(); slice < track.limit(); slice++) {
            // A life has its CPU time only if the thread ended before the JVM did.
            boolean endsWithJvm = switch (slices.role(slice)) {
                case PROGRAM -> true;
                case LIFE -> worker || (slices.number(slice) == 0 && track.tid() != 0);
                case WAIT -> !main && slices.waitOf(slice).unfinished();
                default -> false;
            };
            last = Math.max(last, endsWithJvm ? slices.start(slice) : slices.end(slice));
        }
        List<Samples.Sample> samples = track.samples(timeline.hasAllWaits() ? Samples.Source.CPU : Samples.Source.WALL)
                .between(last, timeline.end() - (main ? SILENCE_NANOS / 2 : 0));
        if (!worker && !samples.isEmpty()) {
            last = samples.get(samples.size() - 1).time();
        }
        // The thread that ends the JVM is the main thread again, so its last readings say nothing of main.
        List<ThreadTimes> times = main ? track.times() : List.of();
        for (int i = 1; i < times.size(); i++) {
            ThreadTimes reading = times.get(i);
            if (reading.time() - times.get(i - 1).time() < SILENCE_NANOS && reading.time() - last < SILENCE_NANOS) {
                last = Math.max(last, reading.time());
            }
        }
        return last;
    }
}
