package dev.rocprofsys.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.google.protobuf.ByteString;
import dev.rocprofsys.analysis.measure.Hotspot;
import dev.rocprofsys.perfetto.testing.Protos.TraceFile;
import dev.rocprofsys.perfetto.testing.Protos.TracePacket;
import dev.rocprofsys.perfetto.testing.Protos.TrackEvent;
import dev.rocprofsys.perfetto.testing.Sketch;
import dev.rocprofsys.perfetto.testing.Sketch.Row;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest extends Sketched {
    private static final Map<String, Integer> PATH = Map.of("load", 600, "save", 100, "app", 300);

    private byte[] whole;

    @BeforeEach
    void sketchARun() {
        Row main = sketch.program("app", 0, 1000);
        main.region("load", 100, 700);
        main.region("save", 800, 900);
        whole = sketch.build().toByteArray();
    }

    @Test
    void aCutTraceSaysWhatIsMissing() throws IOException {
        Report report = reportOf(Arrays.copyOf(whole, whole.length - 3));

        assertThat(report.partial()).isTrue();
        assertThat(report.notes())
                .anyMatch(note -> note.contains("cut or damaged"))
                .anyMatch(note -> note.contains("no end: 1"));
        assertThat(pathOf(report)).isEqualTo(Map.of("load", 600, "save", 100, "app", 200));
    }

    @Test
    void anEmptyFileSaysSo() throws IOException {
        assertThat(reportOf(new byte[0]).notes()).containsExactly("The trace has no slices.");
    }

    @Test
    void gzipAndDeflatedPacketsChangeNothing() throws IOException {
        ByteArrayOutputStream gzip = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzip)) {
            out.write(whole);
        }

        assertThat(pathOf(reportOf(gzip.toByteArray()))).isEqualTo(PATH);
        assertThat(pathOf(reportOf(deflated(whole)))).isEqualTo(PATH);
    }

    @Test
    void whatInflatesWithoutEndIsRefused() throws IOException {
        ByteArrayOutputStream gzip = new ByteArrayOutputStream();
        byte[] emptyPackets = "\n\0".repeat(1 << 19).getBytes(StandardCharsets.UTF_8);
        try (OutputStream out = new GZIPOutputStream(gzip)) {
            out.write(whole);
            for (int megabyte = 0; megabyte < 50; megabyte++) {
                out.write(emptyPackets);
            }
        }

        assertThatIOException().isThrownBy(() -> reportOf(gzip.toByteArray())).withMessageContaining("inflates to");
    }

    @Test
    void aTraceOfNothingButFtraceEventsIsRefused() {
        // A packet on sequence 2 with the events of CPU 1.
        assertThatIOException()
                .isThrownBy(() -> reportOf(HexFormat.of().parseHex("0a0650020a020801")))
                .withMessageContaining("no track events");
    }

    @Test
    void compressionInsideCompressionIsRefused() {
        assertThatIOException().isThrownBy(() -> reportOf(deflated(deflated(whole))));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"traceEvents\": []}",
                "PK\3\4",
                "\0\0\0\0",
                "\n\n\n",
                "\n# Notes\nSome text, and more of it, and yet more.\n",
                "\n\2hi"
            })
    void whatIsNoTraceIsRefusedInOneLine(String text) {
        assertThatIOException()
                .isThrownBy(() -> reportOf(text.getBytes(StandardCharsets.UTF_8)))
                .withMessageEndingWith("other.proto is not a Perfetto trace");
    }

    /** A packet, an event in one and compressed packets, with a length of 2 GB or of -1. */
    @ParameterizedTest
    @ValueSource(
            strings = {"0affffffff07", "0affffffff0f", "0a065affffffff07", "0a065affffffff0f", "0a079203ffffffff07"})
    void aLengthFromTheFileIsNotBelieved(String hex) throws IOException {
        byte[] damaged = ByteString.copyFrom(whole)
                .concat(ByteString.copyFrom(HexFormat.of().parseHex(hex)))
                .toByteArray();

        assertThat(pathOf(reportOf(damaged))).isEqualTo(PATH);
        assertThat(reportOf(damaged).partial()).isTrue();
    }

    @Test
    void anotherToolsTraceGivesItsSlices() throws IOException {
        TraceFile.Builder file = TraceFile.newBuilder();
        for (int second : new int[] {1, 2, 4, 7}) {
            boolean begins = second == 1 || second == 4;
            file.addPacketBuilder()
                    .setTimestamp(second * 1_000_000_000L)
                    .getTrackEventBuilder()
                    .setTrackUuid(77)
                    .setType(begins ? TrackEvent.Type.TYPE_SLICE_BEGIN : TrackEvent.Type.TYPE_SLICE_END)
                    .setName("DrawFrame");
        }
        Report report = reportOf(file.build().toByteArray());

        assertThat(pathOf(report)).isEqualTo(Map.of("DrawFrame", 4000, "(unexplained)", 2000));
        assertThat(report.findings()).isEmpty();
    }

    @Test
    void aTraceOfNothingButSamplesGivesItsMethods() throws IOException {
        Sketch window = new Sketch();
        window.program("app", 0, 1).compute(0, 1010, "a.Main.main");
        TraceFile.Builder file = TraceFile.newBuilder();
        window.build().getPacketList().stream()
                .filter(packet -> !packet.hasTrackEvent())
                .forEach(file::addPacket);
        Report report = reportOf(file.build().toByteArray());

        assertThat(pathOf(report)).isEqualTo(Map.of("(unexplained)", 1000));
        assertThat(report.hottestMethods()).map(Hotspot::name).containsExactly("a.Main.main");
    }

    @Test
    void aDamagedMetadataFileCostsOnlyTheNumberOfCores() throws IOException {
        Files.writeString(folder.resolve("other.json"), "{\"rocprofiler-systems\": [[");

        assertThat(pathOf(reportOf(whole))).isEqualTo(PATH);
        assertThat(reportOf(whole).notes()).anyMatch(note -> note.contains("metadata file"));
    }

    private Report reportOf(byte[] bytes) throws IOException {
        return Analysis.of(Files.write(folder.resolve("other.proto"), bytes), share -> {})
                .report();
    }

    private static byte[] deflated(byte[] packets) throws IOException {
        ByteString.Output bytes = ByteString.newOutput();
        try (OutputStream out = new DeflaterOutputStream(bytes)) {
            out.write(packets);
        }
        return TraceFile.newBuilder()
                .addPacket(TracePacket.newBuilder().setCompressedPackets(bytes.toByteString()))
                .build()
                .toByteArray();
    }
}
