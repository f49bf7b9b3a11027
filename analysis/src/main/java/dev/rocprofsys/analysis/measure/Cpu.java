package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.Counter;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Timeline;
import java.util.List;
import java.util.Set;

/** What the processors had to offer, and what the program took. */
public final class Cpu {
    private static final double NANOS_PER_SECOND = 1e9;

    private final Timeline timeline;
    private final List<Counter> clocks;
    private final int cores;

    /** Where the number of cores is not known, the most that were seen in use stands in. */
    public Cpu(Timeline timeline, int knownCores) {
        this.timeline = timeline;
        this.clocks = timeline.counters(Set.of("CPU User Time (S)", "CPU Kernel Time (S)")::contains);
        this.cores = knownCores > 0 ? knownCores : peakUse();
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

    /** The CPU time of the program's threads, by whether it went into the agent's hooks. */
    public Tally<Boolean> inAgent() {
        Tally<Boolean> inAgent = new Tally<>();
        timeline.samples(Samples.Source.CPU)
                .filter(sample -> sample.stack().hasJava())
                .forEach(sample -> inAgent.add(sample.stack().isInAgent(), sample.weight()));
        return inAgent;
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

    private int peakUse() {
        long window = Math.max(250_000_000, timeline.wall() / 1000);
        double peak = 1;
        for (long time = timeline.start(); time < timeline.end(); time += window) {
            peak = Math.max(peak, used(time, time + window) / (double) window);
        }
        return (int) Math.min(Short.MAX_VALUE, Math.round(peak));
    }
}
