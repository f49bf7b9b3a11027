package dev.rocprofsys.core.profile;

import dev.rocprofsys.core.secrets.UrlSecrets;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One component's rows as every file shows them: depth first, labelled, and with secrets masked. */
final class ComponentReport {
    /**
     * @param scale turns nanoseconds into the report's unit
     * @param throttled whether calls are missing, so that the count and the sum are lower bounds
     */
    record Line(CallTrees.Tree tree, int depth, String name, Times times, double scale, boolean throttled) {}

    final Component component;
    final List<Line> lines = new ArrayList<>();
    final List<CallTrees.Tree> trees = new ArrayList<>();
    final boolean collapsed;
    final @Nullable String rank;
    final String unit;
    final long nanosPerUnit;

    private final Set<String> throttled;

    ComponentReport(
            Component component,
            CallTrees source,
            Configuration configuration,
            @Nullable String rank,
            Set<String> throttled) {
        this.component = component;
        this.rank = rank;
        this.throttled = throttled;
        this.collapsed = configuration.get(Settings.COLLAPSE_THREADS);
        boolean percent = component == Component.SAMPLING_PERCENT;
        this.unit = percent ? "%" : configuration.get(Settings.TIMING_UNITS);
        this.nanosPerUnit = nanosPer(unit);
        for (CallTrees.Tree tree : source.all()) {
            int before = lines.size();
            addLines(
                    tree,
                    tree.root(),
                    0,
                    percent ? 100.0 / Math.max(1, selfTimeUnder(tree.root())) : 1.0 / nanosPerUnit);
            if (lines.size() > before) {
                trees.add(tree);
            }
        }
    }

    /** As in {@code |0>>> |_work}. The indentation stops growing at {@code maxIndent}. */
    String label(Line line, int maxIndent) {
        StringBuilder label = new StringBuilder();
        if (rank != null) {
            label.append('|').append(rank);
        }
        if (!collapsed) {
            String index = Integer.toString(line.tree.index());
            int digits = Integer.toString(trees.get(trees.size() - 1).index()).length();
            label.append('|').append("0".repeat(digits - index.length())).append(index);
        }
        label.append(">>> ");
        if (line.depth > 0) {
            label.append(" ".repeat(Math.min(2 * (line.depth - 1), maxIndent))).append("|_");
        }
        return label.append(line.name).toString();
    }

    private void addLines(CallTrees.Tree tree, Row parent, int depth, double scale) {
        for (Row row : parent.children()) {
            Times times = component.timesOf(row);
            if (times != null) {
                lines.add(new Line(tree, depth, UrlSecrets.mask(row.name), times, scale, throttled.contains(row.name)));
                addLines(tree, row, depth + 1, scale);
            }
        }
    }

    /** The whole of a tree's time, whether or not it is flat. */
    private static long selfTimeUnder(Row row) {
        long sum = row.times.self().sum();
        for (Row child : row.children()) {
            sum += selfTimeUnder(child);
        }
        return sum;
    }

    private static long nanosPer(String unit) {
        return switch (unit) {
            case "usec", "us" -> 1_000;
            case "msec", "ms" -> 1_000_000;
            case "sec", "s" -> 1_000_000_000;
            case "min" -> 60_000_000_000L;
            case "hr" -> 3_600_000_000_000L;
            default -> 1;
        };
    }
}
