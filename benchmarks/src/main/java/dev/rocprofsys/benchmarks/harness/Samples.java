package dev.rocprofsys.benchmarks.harness;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** One figure, measured several times. Samples at the same index were taken next to each other in time. */
public final class Samples {
    private final double[] values;

    private Samples(DoubleStream values) {
        this.values = values.toArray();
    }

    public static <T> Samples of(List<T> results, ToDoubleFunction<T> figure) {
        return new Samples(results.stream().mapToDouble(figure));
    }

    public Samples over(Samples floor) {
        return new Samples(IntStream.range(0, values.length).mapToDouble(i -> values[i] / floor.values[i]));
    }

    public Samples minus(Samples base) {
        return new Samples(IntStream.range(0, values.length).mapToDouble(i -> values[i] - base.values[i]));
    }

    public DoubleStream stream() {
        return Arrays.stream(values);
    }

    public double median() {
        double[] sorted = sorted();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    public double min() {
        return sorted()[0];
    }

    public double max() {
        return sorted()[values.length - 1];
    }

    private double[] sorted() {
        return Arrays.stream(values).sorted().toArray();
    }
}
