package dev.rocprofsys.core.profile;

import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.secrets.UrlSecrets;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;

/** Writes a report as the native tool's ruled table, with the threads' names below it. */
final class TextTable {
    private static final List<String> HEADINGS = List.of(
            "LABEL", "COUNT", "DEPTH", "METRIC", "UNITS", "SUM", "MEAN", "MIN", "MAX", "VAR", "STDDEV", "% SELF");
    private static final String THROTTLED = " [throttled]";
    private static final String CUT = "...";

    private final ComponentReport report;
    private final int maxLabel;
    private final int precision;
    private final boolean scientific;
    private final int[] widths = new int[HEADINGS.size()];

    TextTable(ComponentReport report, Configuration configuration) {
        this.report = report;
        this.maxLabel = configuration.get(Settings.MAX_WIDTH).intValue();
        this.precision = configuration.get(Settings.TIMING_PRECISION).intValue();
        this.scientific = configuration.get(Settings.TIMING_SCIENTIFIC);
    }

    void write(Writer out) throws IOException {
        // The cells are made twice, as keeping them would take more memory than the rows themselves.
        fit(HEADINGS);
        report.lines.forEach(line -> fit(cells(line)));
        int inside = -1;
        for (int width : widths) {
            inside += width + 3;
        }
        String rule = "|" + "-".repeat(inside) + "|\n";
        String title = report.component.description().toUpperCase(Locale.ROOT);
        out.write(rule + "|" + padRight(" ".repeat((inside - title.length()) / 2) + title, inside) + "|\n" + rule);
        writeCells(out, HEADINGS);
        for (int width : widths) {
            out.write("|" + "-".repeat(width + 2));
        }
        out.write("|\n");
        for (ComponentReport.Line line : report.lines) {
            writeCells(out, cells(line));
        }
        out.write(rule);
        writeNotes(out);
    }

    private void writeNotes(Writer out) throws IOException {
        if (report.lines.stream().anyMatch(ComponentReport.Line::throttled)) {
            out.write(THROTTLED.strip() + ": later calls were not recorded, so COUNT and SUM are lower bounds\n");
        }
        if (!report.collapsed) {
            for (CallTrees.Tree tree : report.trees) {
                out.write("Thread " + tree.index() + ": " + Messages.oneLine(UrlSecrets.mask(tree.name())) + "\n");
            }
        }
    }

    private List<String> cells(ComponentReport.Line line) {
        Stats total = line.times().total();
        double scale = line.scale();
        return List.of(
                label(line),
                Long.toString(total.count()),
                Integer.toString(line.depth()),
                report.component.id(),
                report.unit,
                number(total.sum() * scale),
                number(total.mean() * scale),
                number(total.min() * scale),
                number(total.max() * scale),
                number(total.variance() * scale * scale),
                number(Math.sqrt(total.variance()) * scale),
                fixed(line.times().selfPercent(), 1));
    }

    private String label(ComponentReport.Line line) {
        String label = Messages.oneLine(report.label(line, maxLabel / 2));
        String mark = line.throttled() ? THROTTLED : "";
        int room = maxLabel - mark.length();
        return (label.length() > room ? label.substring(0, room - CUT.length()) + CUT : label) + mark;
    }

    private String number(double value) {
        return scientific ? String.format(Locale.ROOT, "%." + precision + "e", value) : fixed(value, precision);
    }

    /** Several times faster than a formatter, which matters while the JVM waits to exit. */
    private static String fixed(double value, int decimals) {
        return BigDecimal.valueOf(value)
                .setScale(decimals, RoundingMode.HALF_UP)
                .toPlainString();
    }

    private void fit(List<String> cells) {
        for (int column = 0; column < widths.length; column++) {
            widths[column] = Math.max(widths[column], cells.get(column).length());
        }
    }

    private void writeCells(Writer out, List<String> cells) throws IOException {
        StringBuilder text = new StringBuilder("| ").append(padRight(cells.get(0), widths[0]));
        for (int column = 1; column < widths.length; column++) {
            String cell = cells.get(column);
            text.append(" | ")
                    .append(" ".repeat(widths[column] - cell.length()))
                    .append(cell);
        }
        out.append(text.append(" |\n"));
    }

    private static String padRight(String text, int width) {
        return text + " ".repeat(width - text.length());
    }
}
