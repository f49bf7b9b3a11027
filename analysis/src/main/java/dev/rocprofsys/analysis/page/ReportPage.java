package dev.rocprofsys.analysis.page;

import dev.rocprofsys.analysis.Analysis;
import dev.rocprofsys.analysis.Report;
import dev.rocprofsys.analysis.finding.Extent;
import dev.rocprofsys.analysis.graph.WaitGraph;
import dev.rocprofsys.analysis.operation.Operation;
import dev.rocprofsys.analysis.output.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A report as one HTML file that needs nothing else, and is never larger than {@link Template#MAX_BYTES}.
 *
 * @param holdsTrace whether the whole trace is inside, so that sharing the page shares the trace
 */
public record ReportPage(String html, boolean holdsTrace) {
    /** No trace shrinks by more than this factor. */
    private static final int BEST_SHRINKING = 10;

    /** The page gets lists that are cut, so it cannot add up the requests. */
    record ReportData(
            Report report, long requests, @Nullable Experiments causal) {}

    record Details(RunDetails run, List<Scope> findings, List<CounterSeries> counters) {}

    /** What choosing a finding selects: the steps from one up to another, and those lanes or else all. */
    record Scope(int from, int to, List<Integer> lanes) {
        static Scope of(Extent extent, RunDetails.Parts parts) {
            List<Integer> lanes = parts.lanes().of(extent.threads().stream());
            return extent.from() < extent.to()
                    ? new Scope(parts.grid().stepOf(extent.from()), parts.grid().stepOf(extent.to() - 1) + 1, lanes)
                    : new Scope(0, parts.grid().steps(), lanes);
        }
    }

    public static ReportPage of(Analysis analysis, Report report) throws IOException {
        Template template = new Template("report.js");
        ReportData summary =
                new ReportData(report, analysis.operations().answered(), Experiments.near(analysis.file()));
        WaitGraph graph = analysis.run().graph();
        List<String> names = operationsOf(report);
        OperationIndex operations = new OperationIndex(graph.timeline().slices(), names);
        List<Waterfall> waterfalls = Waterfall.ofEach(graph, operations, names);
        for (Detail detail = Detail.FULL; ; detail = detail.halved()) {
            RunDetails.Parts parts = RunDetails.Parts.of(graph, analysis.route(), operations, detail);
            RunDetails run = RunDetails.of(parts, analysis.route(), report.region() == null, waterfalls, detail);
            if (run.isQuickToSelect()) {
                List<Scope> scopes = report.findings().stream()
                        .limit(detail.rows())
                        .map(finding -> Scope.of(finding.extent(), parts))
                        .toList();
                String json = Json.forPage(summary, detail.rows(), detail.characters());
                String details = Template.packed(
                        new Details(run, scopes, CounterSeries.of(graph.timeline(), detail.rows())), detail);
                int room = template.roomBeside(json) - details.length();
                if (room >= 0) {
                    String trace = packed(analysis.file(), room);
                    return new ReportPage(template.fill(json, details, trace), !trace.isEmpty());
                }
            }
        }
    }

    private static List<String> operationsOf(Report report) {
        return report.operations().stream()
                .limit(Detail.FULL.rows())
                .map(Operation::name)
                .toList();
    }

    /** The trace as gzip in Base64, or nothing if that needs more room. */
    private static String packed(Path trace, int room) throws IOException {
        if (!Files.isRegularFile(trace) || Files.size(trace) > BEST_SHRINKING * (long) room) {
            return "";
        }
        String text = Template.packed(out -> Files.copy(trace, out));
        return text.length() <= room ? text : "";
    }
}
