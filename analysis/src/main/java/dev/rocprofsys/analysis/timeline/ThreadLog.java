package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.analysis.numbers.Longs;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The readings and summed waits of one thread, in columns, since a long run has millions. */
final class ThreadLog {
    private static final int WIDTH = 5;

    private final Longs times = new Longs();
    private final Longs waits = new Longs();
    private final WaitSites sites;

    ThreadLog(WaitSites sites) {
        this.sites = sites;
    }

    void add(ThreadTimes reading) {
        LongStream.of(reading.time(), reading.cpu(), reading.runnable(), reading.idle(), reading.select())
                .forEachOrdered(times::add);
    }

    void addWaits(long from, long to, long nanos, long count, int site, int wakerTid) {
        LongStream.of(from, to, nanos, count, Longs.pair(site, wakerTid)).forEachOrdered(waits::add);
    }

    List<ThreadTimes> times() {
        return rows(times)
                .mapToObj(at -> new ThreadTimes(
                        times.get(at), times.get(at + 1), times.get(at + 2), times.get(at + 3), times.get(at + 4)))
                .sorted(Comparator.comparingLong(ThreadTimes::time))
                .toList();
    }

    Stream<SummedWaits> waits() {
        return rows(waits)
                .mapToObj(at -> new SummedWaits(
                        waits.get(at),
                        waits.get(at + 1),
                        waits.get(at + 2),
                        waits.get(at + 3),
                        sites.get(Longs.high(waits.get(at + 4))),
                        Longs.low(waits.get(at + 4))));
    }

    private static IntStream rows(Longs table) {
        return IntStream.range(0, table.size() / WIDTH).map(row -> row * WIDTH);
    }
}
