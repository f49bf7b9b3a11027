package dev.rocprofsys.analysis.output;

import dev.rocprofsys.analysis.Report;
import dev.rocprofsys.analysis.finding.Finding;
import dev.rocprofsys.analysis.measure.Child;
import dev.rocprofsys.analysis.measure.Gpu;
import dev.rocprofsys.analysis.measure.Hotspot;
import dev.rocprofsys.analysis.measure.Places;
import dev.rocprofsys.analysis.measure.Rank;
import dev.rocprofsys.analysis.measure.Scaling;
import dev.rocprofsys.analysis.measure.SlowInstances;
import dev.rocprofsys.analysis.measure.Waits;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.path.CriticalPath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A report on one screen. Tables lose rows until it fits. */
public final class Summary {
    public static final int HEIGHT = 40;
    private static final int MAX_FINDINGS = 3;
    private static final int MAX_ROWS = 8;
    private static final int MAX_SCALING = 5;
    private static final int MAX_THREADS = 3;

    private final Screen screen = new Screen();
    private final Report report;
    private final int rows;

    private Summary(Report report, int rows) {
        this.report = report;
        this.rows = rows;
    }

    public static String of(Report report) {
        for (int rows = MAX_ROWS; ; rows--) {
            Screen screen = new Summary(report, rows).write();
            if (screen.height() <= HEIGHT || rows == 1) {
                return screen.toString();
            }
        }
    }

    private Screen write() {
        screen.line(report.program() + ": " + Units.time(report.wallNs()) + " on " + Units.count(report.cores(), "core")
                + (report.partial() ? ", from partial data" : ""));
        screen.line(report.trace());
        OperationTables operations = new OperationTables(screen, report, rows);
        if (report.service()) {
            operations.requests();
            findings();
            operations.breakdowns();
            operations.eventLoops();
        } else if (report.wallNs() > 0) {
            scaling();
            findings();
            operations.requests();
            operations.tests();
            path();
            if (report.region() != null) {
                operations.breakdowns();
            }
            regions();
            pools();
            others();
        }
        if (!report.notes().isEmpty()) {
            screen.line("");
            report.notes().forEach(note -> screen.paragraph("Note: ", note, 2));
        }
        return screen;
    }

    /** Lists more cores for as long as they gain a twentieth. */
    private void scaling() {
        List<String> points = new ArrayList<>();
        long last = Long.MAX_VALUE;
        for (Scaling point : report.scaling()) {
            boolean near = point.cores() <= 2 * report.cores() && 4 * point.cores() >= report.cores();
            if (near
                    || (point.cores() > report.cores()
                            && point.wallNs() < 0.95 * last
                            && points.size() < MAX_SCALING)) {
                points.add(Units.time(point.wallNs()) + " on " + point.cores());
                last = point.wallNs();
            }
        }
        if (!points.isEmpty()) {
            screen.line("By cores: " + String.join(", ", points) + ". Serial for " + Units.percent(report.serialShare())
                    + ".");
        }
    }

    private void findings() {
        screen.line("");
        List<Finding> findings = report.findings();
        if (findings.isEmpty()) {
            screen.paragraph("", report.explanation(), 4);
        }
        int shown = Math.min(findings.size(), Math.min(rows, MAX_FINDINGS));
        for (int i = 0; i < shown; i++) {
            Finding finding = findings.get(i);
            screen.paragraph(
                    (i + 1) + ". ",
                    finding.operation() != null
                            ? finding.title() + ": " + Units.time(finding.costNs()) + " to gain on each"
                            : finding.title() + ": " + Units.time(finding.costNs())
                                    + (finding.kind() == Finding.Kind.DEADLOCK ? " lost (" : " to gain (")
                                    + Units.percent(finding.costNs(), report.wallNs()) + ")",
                    2);
            screen.paragraph("   ", finding.evidence(), rows == 1 ? 2 : 4);
            if (!finding.place().isEmpty()) {
                screen.paragraph(
                        "   At ",
                        finding.place().stream().map(Places::withoutPackage).collect(Collectors.joining(" < ")),
                        2);
            }
            screen.paragraph("   Try: ", finding.advice(), 2);
            if (finding.confirm() != null && i == 0 && rows > 1) {
                screen.whole("   Confirm: " + finding.confirm());
            }
        }
        if (findings.size() > shown) {
            screen.line("And " + Units.count(findings.size() - shown, "smaller finding") + ": see --html or --json.");
        }
    }

    private void path() {
        SlowInstances region = report.region();
        long total =
                report.criticalPath().stream().mapToLong(CriticalPath.Entry::ns).sum();
        screen.line("");
        if (region != null) {
            screen.line(region.name() + ": " + Units.count(region.count(), "instance") + ", p50 "
                    + Units.time(region.p50Ns()) + ", p99 " + Units.time(region.p99Ns()));
        }
        screen.row(
                region == null
                        ? "Critical path"
                        : "Critical path of the slowest " + region.slowest().size(),
                "time",
                "share",
                "unexplained");
        report.criticalPath().stream()
                .filter(step -> step.ns() >= total / 200)
                .limit(rows + 2)
                .forEach(step -> screen.row(
                        "  " + step.name(),
                        Units.time(step.ns()),
                        Units.percent(step.ns(), total),
                        step.unexplainedNs() == 0 ? "" : Units.time(step.unexplainedNs())));
        screen.line("  on "
                + report.criticalThreads().stream()
                        .filter(thread -> thread.ns() >= total / 200)
                        .limit(MAX_THREADS)
                        .map(thread -> thread.name() + " " + Units.percent(thread.ns(), total))
                        .collect(Collectors.joining(", ")));
        table(
                report.criticalMethods().stream()
                        .filter(method -> method.ns() >= total / 200)
                        .toList(),
                List.of("Methods on it", "time", "share", "state"),
                method -> List.of(
                        Places.withoutPackage(method.name()),
                        Units.time(method.ns()),
                        Units.percent(method.ns(), total),
                        Objects.toString(method.state(), "").toLowerCase(Locale.ROOT)));
    }

    private void regions() {
        table(
                report.parallelRegions(),
                List.of("Parallel regions", "runs", "wall", "efficiency", "imbalance"),
                region -> List.of(
                        region.name() + (region.partial() ? " (partial)" : ""),
                        Units.count(region.count()),
                        Units.time(region.wallNs()),
                        Units.percent(region.efficiency()),
                        Units.percent(region.imbalance())));
    }

    private void pools() {
        table(
                report.pools(),
                List.of("Pools", "tasks", "utilisation", "queue p50", "queue p99", "blocked"),
                pool -> List.of(
                        pool.name() + (pool.partial() ? " (partial)" : ""),
                        Units.count(pool.tasks()),
                        Units.percent(pool.utilisation()),
                        Units.time(pool.queueWaitP50Ns()),
                        Units.time(pool.queueWaitP99Ns()),
                        Units.percent(pool.blockedNs(), pool.workNs())));
    }

    private void others() {
        Map<String, Long> times = new LinkedHashMap<>();
        times.put("GC pauses", report.gc().pauseNs());
        times.put(
                "lock waits",
                report.locks().stream().mapToLong(Waits.LockSite::waitNs).sum());
        report.hottestMethods().stream()
                .filter(method -> method.name().equals(Hotspot.COMPILER))
                .forEach(compiler -> times.put("JIT compiler", compiler.ns()));
        times.put("CPU throttling", report.cpuThrottledNs());
        times.put(
                "child processes",
                report.childProcesses().stream().mapToLong(Child::wallNs).sum());
        times.put("MPI calls", report.ranks().stream().mapToLong(Rank::mpiNs).sum());
        times.put("GPU work", report.gpus().stream().mapToLong(Gpu::busyNs).sum());
        times.values().removeIf(nanos -> nanos == 0);
        if (!times.isEmpty()) {
            screen.line("");
            screen.paragraph(
                    "In all: ",
                    times.entrySet().stream()
                            .map(time -> time.getKey() + " " + Units.time(time.getValue()))
                            .collect(Collectors.joining(", ")),
                    2);
        }
    }

    private <T> void table(List<T> items, List<String> heading, Function<T, List<String>> cells) {
        if (!items.isEmpty()) {
            screen.line("");
            row("", heading);
            items.stream().limit(rows).map(cells).forEach(row -> row("  ", row));
        }
    }

    private void row(String indent, List<String> cells) {
        screen.row(indent + cells.get(0), cells.stream().skip(1).toArray(String[]::new));
    }
}
