package dev.rocprofsys.analysis.output;

import dev.rocprofsys.analysis.Diff;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.operation.OperationChange;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A difference on one screen. */
public final class DiffSummary {
    private static final int ROWS = 8;
    private static final int MAX_NOTES = 4;

    private DiffSummary() {}

    public static String of(Diff diff) {
        Screen screen = new Screen();
        screen.line("Before: " + diff.before());
        screen.line("After:  " + diff.after());
        screen.line("");
        if (diff.service()) {
            requests(screen, diff.operations());
        } else {
            screen.row("", "before", "after", "change", "");
            row(screen, "Wall time", diff.wall());
            table(screen, "Critical path", diff.criticalPath());
            table(screen, "Regions", diff.regions());
            table(screen, "Tasks", diff.tasks());
            table(screen, "Methods, by sampled CPU time", diff.methods());
            table(screen, "Waits", diff.waits());
        }
        if (!diff.notes().isEmpty()) {
            screen.line("");
            diff.notes().stream().limit(MAX_NOTES).forEach(note -> screen.paragraph("Note: ", note, 2));
        }
        return screen.toString();
    }

    /** Says in one line which changes are above a limit. */
    public static String excess(List<Diff.Change> changes) {
        return changes.stream()
                .limit(ROWS)
                .map(change -> change.name() + " " + relative(change))
                .collect(Collectors.joining(", "));
    }

    private static void requests(Screen screen, List<OperationChange> changes) {
        screen.row("", "before", "after", "change", "");
        changes.stream()
                .sorted(Comparator.comparing(change -> !change.significant() && !change.tailSignificant()))
                .limit(ROWS)
                .forEach(change -> request(screen, change));
        if (changes.size() > ROWS) {
            screen.line("And " + Units.count(changes.size() - ROWS) + " more: see --json.");
        }
    }

    private static void request(Screen screen, OperationChange change) {
        long before = change.beforeCount();
        long after = change.afterCount();
        if (before == 0 || after == 0 || (!change.significant() && !change.tailSignificant())) {
            Diff.Change median =
                    new Diff.Change(change.name(), change.beforeNs(), change.afterNs(), before, after, false);
            row(screen, change.name() + (before == 0 || after == 0 ? ", p50" : ", p50 (within the noise)"), median);
            return;
        }
        screen.line(change.name());
        row(screen, "  p50", new Diff.Change("", change.beforeNs(), change.afterNs(), before, after, true));
        row(screen, "  p99", new Diff.Change("", change.beforeP99Ns(), change.afterP99Ns(), before, after, true));
        screen.row(
                "  a second",
                Units.rounded(change.beforePerSecond()),
                Units.rounded(change.afterPerSecond()),
                "",
                String.format(Locale.ROOT, "%+.1f%%", 100 * (change.afterPerSecond() / change.beforePerSecond() - 1)));
        change.why().forEach(reason -> screen.row("  Why: " + reason.name(), signed(reason.growthNs()), ""));
    }

    private static String signed(long nanos) {
        return (nanos > 0 ? "+" : "") + Units.time(nanos);
    }

    private static void table(Screen screen, String title, List<Diff.Change> changes) {
        List<Diff.Change> significant =
                changes.stream().filter(Diff.Change::significant).toList();
        if (!changes.isEmpty()) {
            screen.line("");
            screen.line(title + (significant.isEmpty() ? ": no change above the noise" : ""));
            significant.stream().limit(ROWS).forEach(change -> row(screen, "  " + change.name(), change));
        }
    }

    private static void row(Screen screen, String name, Diff.Change change) {
        screen.row(
                name,
                change.beforeCount() == 0 ? "-" : Units.time(change.beforeNs()),
                change.afterCount() == 0 ? "-" : Units.time(change.afterNs()),
                signed(change.growth()),
                relative(change));
    }

    private static String relative(Diff.Change change) {
        if (change.beforeNs() == 0 || change.afterCount() == 0) {
            return change.afterCount() == 0 ? "gone" : "new";
        }
        return String.format(Locale.ROOT, "%+.1f%%", 100.0 * change.growth() / change.beforeNs());
    }
}
