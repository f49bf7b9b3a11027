package dev.rocprofsys.analysis.output;

import dev.rocprofsys.analysis.Report;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.operation.EventLoops;
import dev.rocprofsys.analysis.operation.Operation;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The part of a summary that is about requests and tests. */
final class OperationTables {
    private static final int MOST_EXPLAINED = 3;
    private static final double LEAST_SHARE = 0.03;
    /** A tail that is no longer than this many medians needs no explaining. */
    private static final double LONG_TAIL = 1.2;

    private final Screen screen;
    private final Report report;
    private final int rows;

    OperationTables(Screen screen, Report report, int rows) {
        this.screen = screen;
        this.report = report;
        this.rows = rows;
    }

    void requests() {
        List<Operation> requests = of(Operation.Kind.REQUEST);
        if (requests.isEmpty()) {
            return;
        }
        screen.line("");
        screen.row(title("Requests", requests), "count", "a second", "p50", "p99", "errors");
        requests.stream()
                .limit(rows + 2)
                .forEach(request -> screen.row(
                        "  " + request.name(),
                        Units.count(request.count()),
                        Units.rounded(request.perSecond()),
                        Units.time(request.p50Ns()),
                        Units.time(request.p99Ns()),
                        request.errors() == 0 ? "" : Units.count(request.errors())));
    }

    void tests() {
        List<Operation> both = Stream.concat(
                        of(Operation.Kind.TEST).stream().limit(rows),
                        report.fixtures().stream().limit((rows + 1) / 2))
                .toList();
        if (!both.isEmpty()) {
            screen.line("");
            screen.row("Slowest tests and fixtures", "runs", "p50", "total");
            both.forEach(test -> screen.row(
                    "  " + test.name(),
                    Units.count(test.count()),
                    Units.time(test.p50Ns()),
                    Units.time(test.totalNs())));
        }
    }

    /** Divides the time of the first operation, and in a service of the others that have a tenth of its time. */
    void breakdowns() {
        List<Operation> all = report.operations();
        all.stream()
                .limit(report.service() ? Math.min(MOST_EXPLAINED, (rows + 1) / 2) : 1)
                .filter(operation -> 10 * operation.totalNs() >= all.get(0).totalNs()
                        && !operation.time().isEmpty())
                .forEach(this::breakdown);
    }

    void eventLoops() {
        List<EventLoops.Use> busy = report.eventLoops().stream()
                .filter(loop -> loop.working() + loop.blocked() >= 0.1)
                .limit((rows + 1) / 2)
                .toList();
        if (!busy.isEmpty()) {
            screen.line("");
            screen.row("Event loops", "working", "blocked");
            busy.forEach(loop ->
                    screen.row("  " + loop.name(), Units.percent(loop.working()), Units.percent(loop.blocked())));
        }
    }

    private void breakdown(Operation operation) {
        screen.line("");
        screen.row("An average " + operation.name(), "time", "share");
        operation.time().stream()
                .filter(part -> part.share() >= LEAST_SHARE)
                .limit(rows + 1)
                .forEach(part -> screen.row("  " + part.name(), Units.time(part.ns()), Units.percent(part.share())));
        String tail = operation.tail().stream()
                .filter(part -> part.share() >= 0.2)
                .limit(2)
                .map(part -> part.name() + " +" + Units.time(part.ns()))
                .collect(Collectors.joining(", "));
        if (!tail.isEmpty() && operation.p99Ns() > LONG_TAIL * operation.p50Ns()) {
            screen.paragraph("  ", "The slowest 1%, against the median: " + tail, 2);
        }
    }

    private String title(String title, List<Operation> all) {
        return all.size() > rows + 2 ? title + ", the costliest of " + all.size() : title;
    }

    private List<Operation> of(Operation.Kind kind) {
        return report.operations().stream()
                .filter(operation -> operation.kind() == kind)
                .toList();
    }
}
