package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.analysis.Analysis;
import dev.rocprofsys.analysis.Diff;
import dev.rocprofsys.analysis.Report;
import dev.rocprofsys.e2e.programs.Flood;
import dev.rocprofsys.perfetto.merge.ClusterMerge;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A trace gives the same report without its metadata file, and after gzip and a merge. */
class TraceAloneIT extends EndToEnd {
    private static final int CORES = 7;

    @Test
    void aWholeRunCanBeJudged() throws Exception {
        Run run = flood().run().succeeded();

        for (Path copy : copiesOf(run)) {
            assertThat(reportOn(copy).cores()).isEqualTo(CORES);
            assertThat(reportOn(copy).notes())
                    .isEqualTo(reportOn(run.traceFile()).notes());
            assertThat(tooPartial(copy)).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ring_buffer", "discard"})
    void aKilledRunPastItsSizeLimitSaysSo(String policy) throws Exception {
        Run run = flood().set("perfetto_buffer_size_kb", 64)
                .set("perfetto_fill_policy", policy)
                .set("perfetto_annotations", "off")
                .command("wait")
                .runUntil("waiting", ProcessHandle::destroyForcibly);

        for (Path copy : copiesOf(run)) {
            assertThat(reportOn(copy).cores()).isEqualTo(CORES);
            assertThat(reportOn(copy).droppedEvents()).isPositive();
            assertThat(tooPartial(copy))
                    .anyMatch(reason -> reason.contains("size limit"))
                    .anyMatch(reason -> reason.contains("killed"));
        }
    }

    @Test
    void aWindowSaysSo() throws Exception {
        for (Path copy : copiesOf(flood().set("trace_duration", 100).run().succeeded())) {
            assertThat(reportOn(copy).notes()).anyMatch(note -> note.contains("certain times"));
            assertThat(tooPartial(copy)).anyMatch(reason -> reason.contains("certain times"));
        }
    }

    private Jvm flood() {
        return java(Flood.class).options("-XX:ActiveProcessorCount=" + CORES).set("use_sampling", "off");
    }

    private List<Path> copiesOf(Run run) throws IOException {
        Path alone = Files.copy(run.traceFile(), folder.resolve("alone.proto"));
        Path packed = Files.createDirectory(folder.resolve("packed")).resolve("copy.proto.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            Files.copy(alone, out);
        }
        ClusterMerge merge = new ClusterMerge(List.of(packed.getParent()));
        return List.of(
                alone,
                packed,
                merge.writeTo(folder.resolve("all.proto"), bytes -> {})
                        .written()
                        .file());
    }

    private static Report reportOn(Path trace) throws IOException {
        return Analysis.of(trace, share -> {}).report();
    }

    private static List<String> tooPartial(Path trace) throws IOException {
        return Diff.of(trace, trace, share -> {}).tooPartial();
    }
}
