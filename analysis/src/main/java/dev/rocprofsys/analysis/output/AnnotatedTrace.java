package dev.rocprofsys.analysis.output;

import dev.rocprofsys.analysis.Analysis;
import dev.rocprofsys.analysis.Report;
import dev.rocprofsys.analysis.finding.Extent;
import dev.rocprofsys.analysis.finding.Finding;
import dev.rocprofsys.analysis.graph.Moment;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.path.Segment;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.core.output.PendingFile;
import dev.rocprofsys.perfetto.ExtraRows;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The trace with the report's answer in two more rows, whose arrows lead to the slices that they mean. */
public final class AnnotatedTrace {
    /** Segments of the path below this share of the run are drawn as part of their neighbours. */
    private static final int FINEST = 1000;

    private final ExtraRows rows = new ExtraRows();
    private final long pathRow = rows.row("Critical path");
    private final long shortest;
    /** The stretch of the path that is being gathered, and its longest segment. */
    private long from;

    private long to;
    private @Nullable Segment longest;

    private AnnotatedTrace(Timeline timeline) {
        shortest = timeline.wall() / FINEST;
    }

    public static void write(Analysis analysis, Report report, Path target) throws IOException {
        AnnotatedTrace trace = new AnnotatedTrace(analysis.run().timeline());
        analysis.run().route().forEach(trace::add);
        trace.drawStretch();
        trace.drawFindings(report, analysis.run().timeline());
        try (PendingFile file = PendingFile.ofCommand(target)) {
            try (OutputStream out = Files.newOutputStream(file.path())) {
                trace.rows.writeAfter(analysis.file(), out);
            }
            file.replace();
        }
    }

    /** The latest segment comes first. */
    private void add(Segment segment) {
        Segment main = longest;
        boolean same =
                main != null && main.track() == segment.track() && main.name().equals(segment.name());
        if (main == null
                || (!same && (segment.duration() >= shortest || to - from >= 2 * shortest) && to - from >= shortest)) {
            drawStretch();
            to = segment.to();
            longest = segment;
        } else if (segment.duration() > main.duration()) {
            longest = segment;
        }
        from = segment.from();
    }

    private void drawStretch() {
        Segment main = longest;
        if (main != null && to - from > 2) {
            boolean onSlice = main.slice() != Slices.NONE && main.state() == null && main.duration() > 2;
            // Perfetto orders events of one time as the file has them, and these are written backwards.
            long arrow = rows.slice(
                    pathRow,
                    main.name(),
                    from,
                    to - 1,
                    Map.of(Keys.THREAD, main.track().name()),
                    onSlice);
            if (onSlice) {
                rows.pointAt(arrow, main.track().uuid(), "on the critical path", main.from() + main.duration() / 2);
            }
        }
    }

    /** Findings overlap in time, so each has a row of its own. */
    private void drawFindings(Report report, Timeline timeline) {
        if (report.findings().isEmpty()) {
            rows.slice(rows.row("Findings"), report.explanation(), timeline.start(), timeline.end(), Map.of(), false);
        }
        for (Finding finding : report.findings()) {
            Extent extent =
                    finding.extent().from() < finding.extent().to() ? finding.extent() : Extent.ofWhole(timeline);
            Map<String, String> words = new LinkedHashMap<>();
            words.put("gain", Units.time(finding.costNs()));
            words.put("evidence", finding.evidence());
            words.put("place", String.join("\n", finding.place()));
            words.put("advice", finding.advice());
            Moment example = extent.example();
            long arrow = rows.slice(
                    rows.row("Findings"), finding.title(), extent.from(), extent.to(), words, example != null);
            if (example != null) {
                rows.pointAt(
                        arrow, example.track().uuid(), finding.title(), Math.max(extent.from() + 1, example.time()));
            }
        }
    }
}
