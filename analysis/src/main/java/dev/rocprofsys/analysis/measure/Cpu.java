package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.Counter;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Timeline;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What the processors had to offer, and what the program took. */
public final class Cpu {
    private static final double NANOS_PER_SECOND = 1e9;
    private static final long LEAST_SAMPLED_NANOS = 200_000_000;

    /** The agent's own code keeps the compiler a little busy, which says nothing of the program. */
    private static final double LEAST_COMPILING_CORES = 0.25;

    private final Timeline timeline;
    private final List<Counter> clocks;
    private final int cores;
    private final Intervals sampled;

    /** The CPU samples of all but the compiler, and the sum of their weights before each. */
    private final Longs ownTimes = new Longs();

    private final Longs ownTotals = new Longs();

    /** Where the number of cores is not known, the most that were seen in use stands in. */
    public Cpu(Timeline timeline, int knownCores) {
        this.timeline = timeline;
        this.clocks = timeline.counters(Set.of("CPU User Time (S)", "CPU Kernel Time (S)")::contains);
        this.cores = knownCores > 0 ? knownCores : peakUse();
        long first = samples()
                .mapToLong(sample -> sample.time() - sample.weight())
                .min()
                .orElse(0);
        long last = samples().mapToLong(Samples.Sample::time).max().orElse(0);
        this.sampled = Intervals.of(Math.max(first, timeline.start()), last);
        ownTotals.add(0);
        cpuSamples(false).sorted(Comparator.comparingLong(Samples.Sample::time)).forEachOrdered(sample -> {
            ownTotals.add(ownTotals.get(ownTimes.size()) + sample.weight());
            ownTimes.add(sample.time());
        });
    }

    public int cores() {
        return cores;
    }

    /** The CPU time of all threads, the JVM's own included. It is 0 without the process's counters. */
    public long used(long from, long to) {
        double seconds = 0;
        for (Counter clock : clocks) {
            seconds += clock.growth(from, to);
        }
        return (long) (seconds * NANOS_PER_SECOND);
    }

    /** The CPU time that the program itself took. Samples tell it best, since they leave out the agent's threads. */
    public long needed(long from, long to) {
        long seen = sampled.overlap(from, to);
        if (ownTimes.size() == 0 || seen < LEAST_SAMPLED_NANOS) {
            return used(from, to);
        }
        long nanos = ownTotals.get(ownTimes.countBelow(to)) - ownTotals.get(ownTimes.countBelow(from));
        return (long) (nanos * ((to - from) / (double) seen));
    }

    /** How many cores the JIT compiler kept busy in those spans, on average. */
    public double compiling(Intervals spans) {
        long nanos = cpuSamples(true)
                .filter(sample -> spans.contains(sample.time()))
                .mapToLong(Samples.Sample::weight)
                .sum();
        double compiling = nanos / (double) Math.max(1, spans.intersect(sampled).total());
        return compiling < LEAST_COMPILING_CORES ? 0 : compiling;
    }

    /** The CPU time of the program's threads, by whether it went into the agent's hooks. */
    public Tally<Boolean> inAgent() {
        Tally<Boolean> inAgent = new Tally<>();
        timeline.samples(Samples.Source.CPU)
                .filter(sample -> sample.stack().hasJava())
                .forEach(sample -> inAgent.add(sample.stack().isInAgent(), sample.weight()));
        return inAgent;
    }

    /** When samples were being taken. */
    public Intervals sampled() {
        return sampled;
    }

    /** The kernel adds up the time of all cores, so no interval counts for more than its length. */
    public long throttledNanos() {
        long most = 0;
        for (Counter counter : timeline.counters("Container Throttled Time (S)"::equals)) {
            long nanos = 0;
            for (int i = 1; i < counter.size(); i++) {
                // The total grows once in each period of 100 ms, and is read more often.
                long period = Math.max(100_000_000, counter.time(i) - counter.time(i - 1));
                nanos += Math.max(0, Math.min(period, (long)
                        ((counter.value(i) - counter.value(i - 1)) * NANOS_PER_SECOND)));
            }
            most = Math.max(most, Math.min(nanos, timeline.wall()));
        }
        return most;
    }

    private Stream<Samples.Sample> cpuSamples(boolean ofCompiler) {
        return timeline.tracks().stream()
                .filter(track -> Hotspot.threadKind(track).equals(Hotspot.COMPILER) == ofCompiler)
                .flatMap(track -> track.samples(Samples.Source.CPU).all().stream());
    }

    private Stream<Samples.Sample> samples() {
        return Stream.concat(timeline.samples(Samples.Source.CPU), timeline.samples(Samples.Source.WALL));
    }

    private int peakUse() {
        long window = Math.max(250_000_000, timeline.wall() / 1000);
        double peak = 1;
        for (long time = timeline.start(); time < timeline.end(); time += window) {
            peak = Math.max(peak, used(time, time + window) / (double) window);
        }
        return (int) Math.min(Short.MAX_VALUE, Math.round(peak));
    }
}
