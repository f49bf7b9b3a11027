package dev.rocprofsys.analysis.operation;

import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import java.util.stream.IntStream;

/** All that a trace has of one operation. The throttle and a ring buffer leave only some of the counted ones drawn. */
public final class Instances {
    public final String name;
    public final Operation.Kind kind;

    final Longs drawn = new Longs();
    Latencies latencies = new Latencies();
    long errors;
    double perSecond;

    Instances(String name, Operation.Kind kind) {
        this.name = name;
        this.kind = kind;
    }

    public Latencies latencies() {
        return latencies;
    }

    public double perSecond() {
        return perSecond;
    }

    public IntStream drawn() {
        return drawn.stream().mapToInt(slice -> (int) slice);
    }

    /** Takes the figures from the slices, unless the agent's own counts cover as many. */
    void countDrawn(Timeline timeline) {
        Slices slices = timeline.slices();
        if (latencies.count() < drawn.size()) {
            latencies = new Latencies();
            drawn().forEach(slice -> latencies.add(slices.duration(slice)));
            long from = drawn().mapToLong(slices::start).min().orElse(0);
            long to = drawn().mapToLong(slices::end).max().orElse(0);
            perSecond = 1e9
                    * drawn.size()
                    / Math.max(1, to - from - timeline.silence().overlap(from, to));
        }
    }
}
