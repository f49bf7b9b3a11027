package dev.rocprofsys.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.rocprofsys.analysis.finding.Finding;
import dev.rocprofsys.analysis.output.Summary;
import dev.rocprofsys.perfetto.testing.Sketch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;

/** Base of the tests that sketch a run on four cores, and read its report. */
abstract class Sketched {
    static final int CORES = 4;
    static final String SLEEP = "java.lang.Thread.sleep";
    static final String PARK = "jdk.internal.misc.Unsafe.park";

    final Sketch sketch = new Sketch();

    @TempDir
    Path folder;

    Analysis analysis() throws IOException {
        return Analysis.of(sketch.write(folder, CORES), share -> {});
    }

    Report report() throws IOException {
        return analysis().report();
    }

    /** The critical path in whole milliseconds, without the steps that round to 0. */
    static Map<String, Integer> pathOf(Report report) {
        Map<String, Integer> path = new LinkedHashMap<>();
        report.criticalPath().forEach(step -> path.put(step.name(), millis(step.ns())));
        path.values().removeIf(millis -> millis == 0);
        return path;
    }

    void assertOnly(Finding.Kind kind, int gainMillis, String place) throws IOException {
        assertFirst(kind, gainMillis, place);
        assertThat(report().findings()).hasSize(1);
    }

    void assertFirst(Finding.Kind kind, int gainMillis, String place) throws IOException {
        Report report = report();
        assertThat(report.findings()).as(Summary.of(report)).first().satisfies(finding -> {
            assertThat(finding.kind()).isEqualTo(kind);
            assertThat(millis(finding.costNs())).isCloseTo(gainMillis, withinPercentage(3));
            assertThat(finding.place()).startsWith(place);
        });
    }

    static int millis(long nanos) {
        return (int) Math.round(nanos / 1e6);
    }
}
