package dev.rocprofsys.analysis.page;

import dev.rocprofsys.analysis.Analysis;
import dev.rocprofsys.analysis.Diff;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.operation.OperationChange;
import dev.rocprofsys.analysis.output.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A comparison as one HTML file that needs nothing else, and is never larger than {@link Template#MAX_BYTES}. */
public final class DiffPage {
    /** Two runs of this size leave room for the scripts and the summary. */
    private static final int MAX_BYTES_OF_A_RUN = 1_500_000;

    /** The page gets lists that are cut, so it cannot count the kinds of request that have changed. */
    record DiffData(Diff diff, long slower, long faster) {
        static DiffData of(Diff diff) {
            List<OperationChange> changed = diff.operations().stream()
                    .filter(OperationChange::significant)
                    .toList();
            long slower = changed.stream()
                    .filter(change -> change.afterNs() > change.beforeNs())
                    .count();
            return new DiffData(diff, slower, changed.size() - slower);
        }
    }

    record Side(RunDetails run, int cores) {}

    private DiffPage() {}

    /** Reads the traces again, one at a time, since there may be no room for both. */
    public static String of(Diff diff) throws IOException {
        Template template = new Template("diff.js");
        String details = packed(Path.of(diff.before())) + Template.SEPARATOR + packed(Path.of(diff.after()));
        for (Detail detail = Detail.FULL; ; detail = detail.halved()) {
            String json = Json.forPage(DiffData.of(diff), detail.rows(), detail.characters());
            if (details.length() <= template.roomBeside(json)) {
                return template.fill(json, details, "");
            }
        }
    }

    private static String packed(Path trace) throws IOException {
        Run run = Analysis.of(trace, share -> {}).run();
        OperationIndex none = new OperationIndex(run.slices(), List.of());
        for (Detail detail = Detail.FULL; ; detail = detail.halved()) {
            RunDetails.Parts parts = RunDetails.Parts.of(run.graph(), run.route(), none, detail);
            RunDetails details = RunDetails.of(parts, run.route(), true, List.of(), detail);
            if (details.isQuickToSelect()) {
                String packed = Template.packed(new Side(details, run.cpu().cores()), detail);
                if (packed.length() <= MAX_BYTES_OF_A_RUN) {
                    return packed;
                }
            }
        }
    }
}
