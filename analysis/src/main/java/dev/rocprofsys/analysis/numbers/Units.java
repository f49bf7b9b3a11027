package dev.rocprofsys.analysis.numbers;

import java.util.Locale;

/** Numbers as people read them. */
public final class Units {
    private Units() {}

    public static String time(long nanos) {
        long size = Math.abs(nanos);
        if (size >= 999_500_000) {
            return rounded(nanos / 1e9) + " s";
        } else if (size >= 999_500) {
            return rounded(nanos / 1e6) + " ms";
        }
        return size >= 1000 ? rounded(nanos / 1e3) + " us" : nanos + " ns";
    }

    public static String bytes(long bytes) {
        return bytes >= 999_500_000 ? rounded(bytes / 1e9) + " GB" : rounded(bytes / 1e6) + " MB";
    }

    public static String percent(double share) {
        return Math.round(100 * share) + "%";
    }

    public static String percent(long part, long whole) {
        return percent(whole == 0 ? 0 : part / (double) whole);
    }

    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** To three digits. */
    public static String rounded(double value) {
        double size = Math.abs(value);
        return String.format(Locale.ROOT, size >= 99.95 ? "%.0f" : size >= 9.995 ? "%.1f" : "%.2f", value);
    }
}
