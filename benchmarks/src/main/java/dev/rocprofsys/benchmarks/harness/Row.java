package dev.rocprofsys.benchmarks.harness;

import java.util.Locale;

/** One line of the table. The spread is that of the ratio, where there is one. */
public record Row(String what, String figure, String ratio, String spread, String target, Verdict verdict) {
    public enum Verdict {
        NO_TARGET,
        HOLDS,
        FAILS
    }

    public static Row of(String what, Samples samples, String unit) {
        return new Row(what, number(samples.median()) + " " + unit, "", range(samples), "", Verdict.NO_TARGET);
    }

    public static Row of(String what, String text) {
        return new Row(what, text, "", "", "", Verdict.NO_TARGET);
    }

    public Row withRatio(Samples ratios, String floor) {
        return new Row(what, figure, number(ratios.median()) + " x " + floor, range(ratios) + " x", target, verdict);
    }

    public Row withTarget(String text, boolean holds) {
        return new Row(what, figure, ratio, spread, text, holds ? Verdict.HOLDS : Verdict.FAILS);
    }

    public static String number(double value) {
        if (value == Math.rint(value) || Math.abs(value) >= 100) {
            return String.format(Locale.ROOT, "%,.0f", value);
        }
        return String.format(Locale.ROOT, Math.abs(value) >= 10 ? "%.1f" : "%.2f", value);
    }

    private static String range(Samples samples) {
        return number(samples.min()) + " to " + number(samples.max());
    }
}
