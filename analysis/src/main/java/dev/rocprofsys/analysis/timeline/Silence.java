package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.analysis.numbers.Intervals;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds when nothing was recorded: between windows, after {@code stopTrace}, or while the process was suspended. Slices
 * last through such times, and would pass for serial work. The missing ticks of the process's counters give them away.
 */
final class Silence {
    private static final long SHORTEST_NANOS = 1_000_000_000;

    private static final long LATEST_FIRST_TICK_NANOS = 2_000_000_000L;

    private Silence() {}

    static Intervals of(long start, long end, Slices slices, List<Track> tracks, List<Counter> counters) {
        List<Counter> clocks = counters.stream()
                .filter(counter -> counter.name().equals("CPU User Time (S)") && ticksOften(counter))
                .toList();
        if (clocks.isEmpty()) {
            return Intervals.NONE;
        }
        // The counters start a moment after the program, which on a busy machine may be a second.
        long firstTick = clocks.stream().mapToLong(clock -> clock.time(0)).min().orElse(start);
        long started = firstTick - start < LATEST_FIRST_TICK_NANOS ? Math.max(start, firstTick) : start;
        Intervals.Builder signs =
                new Intervals.Builder(SHORTEST_NANOS).add(start - 1, started).add(end, end + 1);
        clocks.forEach(clock -> IntStream.range(0, clock.size()).forEach(i -> mark(signs, clock.time(i))));
        tracks.stream()
                .flatMap(track -> Stream.of(track.samples(Samples.Source.CPU), track.samples(Samples.Source.WALL)))
                .forEach(samples -> samples.all().forEach(sample -> mark(signs, sample.time())));
        IntStream.range(0, slices.size()).forEach(slice -> mark(signs, slices.start(slice)));
        slices.with(Role.GC_PAUSE).forEach(pause -> signs.add(slices.start(pause), slices.end(pause)));
        return Intervals.of(start, end).minus(signs.build());
    }

    private static boolean ticksOften(Counter clock) {
        return IntStream.range(1, clock.size()).anyMatch(i -> clock.time(i) - clock.time(i - 1) < SHORTEST_NANOS / 4);
    }

    private static void mark(Intervals.Builder signs, long time) {
        signs.add(time, time + 1);
    }
}
