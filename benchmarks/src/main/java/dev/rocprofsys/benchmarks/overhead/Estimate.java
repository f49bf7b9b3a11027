package dev.rocprofsys.benchmarks.overhead;

import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Samples;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import org.openjdk.jmh.util.ListStatistics;

/** A mean with its 95% confidence interval by Student's t. With fewer than three samples the bounds are NaN. */
public record Estimate(double mean, double low, double high) {
    private static final double CONFIDENCE = 0.95;

    public static Estimate of(Samples samples) {
        return of(samples, DoubleUnaryOperator.identity());
    }

    /** The geometric mean of the paired ratios. */
    public static Estimate ofRatio(Samples samples, Samples floor) {
        Estimate log = of(samples.over(floor), Math::log);
        return new Estimate(Math.exp(log.mean), Math.exp(log.low), Math.exp(log.high));
    }

    private static Estimate of(Samples samples, DoubleUnaryOperator scale) {
        ListStatistics statistics =
                new ListStatistics(samples.stream().map(scale).toArray());
        double[] interval = statistics.getConfidenceIntervalAt(CONFIDENCE);
        return new Estimate(statistics.getMean(), interval[0], interval[1]);
    }

    public Row asRow(String what, String unit) {
        return new Row(what, format("%.0f %s", mean, unit), "", bounds("%.0f"), "", Row.Verdict.NO_TARGET);
    }

    public Row asRatioIn(Row row, String floor) {
        return new Row(
                row.what(),
                row.figure(),
                format("%.3f x %s", mean, floor),
                bounds("%.3f"),
                row.target(),
                row.verdict());
    }

    private String bounds(String number) {
        return Double.isNaN(low) ? "" : format("95%%: " + number + " to " + number, low, high);
    }

    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
