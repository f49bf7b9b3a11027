package dev.rocprofsys.cli.avail;

import static java.util.stream.Collectors.joining;

import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.secrets.Secrets;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows under a heading for each column. In every form, a cell stays text. */
record Table(List<String> headings, List<List<String>> rows) {
    static final String AVAILABLE = "Available";
    static final String VALUE = "Value";
    static final String DESCRIPTION = "Description";

    Table where(Predicate<List<String>> test) {
        return new Table(headings, rows.stream().filter(test).toList());
    }

    Table available() {
        int column = headings.indexOf(AVAILABLE);
        return where(row -> column < 0 || row.get(column).equals("yes"));
    }

    Table sorted() {
        Comparator<List<String>> byName = Comparator.comparing(row -> row.get(0), String.CASE_INSENSITIVE_ORDER);
        return new Table(headings, rows.stream().sorted(byName).toList());
    }

    /** The first column, and those with these headings. */
    Table only(List<String> kept) {
        IntPredicate isKept = column -> column == 0 || kept.contains(headings.get(column));
        return new Table(
                cells(headings, isKept),
                rows.stream().map(row -> cells(row, isKept)).toList());
    }

    String text() {
        List<List<String>> lines = lines().toList();
        int[] widths = IntStream.range(0, headings.size())
                .map(column -> lines.stream()
                        .mapToInt(line -> line.get(column).length())
                        .max()
                        .orElseThrow())
                .toArray();
        StringBuilder text = new StringBuilder();
        for (List<String> line : lines) {
            String padded = IntStream.range(0, widths.length)
                    .mapToObj(column -> line.get(column)
                            + " ".repeat(widths[column] - line.get(column).length()))
                    .collect(joining("  "));
            text.append(padded.stripTrailing()).append('\n');
        }
        return text.toString();
    }

    String markdown() {
        String text = lines().map(
                        line -> line.stream().map(Table::escapeMarkdown).collect(joining(" | ", "| ", " |\n")))
                .collect(joining());
        return text.replaceFirst("\n", "\n|" + "---|".repeat(headings.size()) + "\n");
    }

    String csv() {
        return lines().map(line -> line.stream().map(Table::escapeCsv).collect(joining(",", "", "\n")))
                .collect(joining());
    }

    private Stream<List<String>> lines() {
        return Stream.concat(Stream.of(headings), rows.stream())
                .map(line ->
                        line.stream().map(Secrets::mask).map(Messages::oneLine).toList());
    }

    private static List<String> cells(List<String> row, IntPredicate isKept) {
        return IntStream.range(0, row.size()).filter(isKept).mapToObj(row::get).toList();
    }

    /** An underscore within a word means nothing in Markdown, and nearly every name has one. */
    private static String escapeMarkdown(String cell) {
        return cell.replaceAll("[\\\\|*`<>\\[\\]&~$]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})", "\\\\$0");
    }

    /** A spreadsheet would run a cell that starts like a formula. */
    private static String escapeCsv(String cell) {
        String inert = cell.matches("[=+@-].*") && !cell.matches("-[\\d.]+") ? "'" + cell : cell;
        return inert.matches("[^\",;]*") ? inert : '"' + inert.replace("\"", "\"\"") + '"';
    }
}
