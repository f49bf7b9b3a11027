package dev.rocprofsys.causal.results;

import dev.rocprofsys.causal.results.Curve.Prediction;
import java.util.ArrayList;
import java.util.List;

/** The time for each visit, as total time over total visits of experiments that ran under the same conditions. */
final class TimePerVisit {
    /** Two experiments agree by luck too often for their spread to mean anything. */
    static final int MIN_EXPERIMENTS = 3;

    private record Observation(double nanos, long visits) {}

    private final List<Observation> observations = new ArrayList<>();
    private double nanos;
    private long visits;

    void add(double experimentNanos, long experimentVisits) {
        observations.add(new Observation(experimentNanos, experimentVisits));
        nanos += experimentNanos;
        visits += experimentVisits;
    }

    int experiments() {
        return observations.size();
    }

    boolean isKnown() {
        return visits > 0 && nanos > 0;
    }

    /** The interval is Welch's, on the ratio of the two periods by the delta method. */
    Prediction against(TimePerVisit baseline, int speedup) {
        double ratio = mean() / baseline.mean();
        double gain = 100 * (1 - ratio);
        if (Math.min(experiments(), baseline.experiments()) < MIN_EXPERIMENTS) {
            return new Prediction(speedup, experiments(), gain, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 1);
        }
        double own = relativeVariance();
        double base = baseline.relativeVariance();
        double degrees =
                square(own + base) / (square(own) / (experiments() - 1) + square(base) / (baseline.experiments() - 1));
        int wholeDegrees = Math.max(MIN_EXPERIMENTS - 1, (int) degrees);
        double error = 100 * ratio * Math.sqrt(own + base);
        double margin = error * Student.quantile95(wholeDegrees);
        double chance = gain == 0 ? 1 : Student.tail(gain / error, wholeDegrees);
        return new Prediction(speedup, experiments(), gain, gain - margin, gain + margin, chance);
    }

    private double mean() {
        return nanos / visits;
    }

    /** Of {@link #mean}, as a share of its square. An experiment counts as one observation, whatever its visits. */
    private double relativeVariance() {
        double squares = 0;
        for (Observation observation : observations) {
            squares += square(observation.nanos - mean() * observation.visits);
        }
        return squares * experiments() / (experiments() - 1) / square(nanos);
    }

    private static double square(double value) {
        return value * value;
    }
}
