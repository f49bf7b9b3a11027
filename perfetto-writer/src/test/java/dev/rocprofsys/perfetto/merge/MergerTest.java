package dev.rocprofsys.perfetto.merge;

import static dev.rocprofsys.perfetto.merge.ClusterMergeTest.compress;
import static dev.rocprofsys.perfetto.testing.Protos.TrackEvent.Type.TYPE_INSTANT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.tuple;

import dev.rocprofsys.perfetto.testing.Protos.ProcessDescriptor;
import dev.rocprofsys.perfetto.testing.Protos.TraceFile;
import dev.rocprofsys.perfetto.testing.Protos.TracePacket;
import dev.rocprofsys.perfetto.testing.Protos.TracePacketDefaults;
import dev.rocprofsys.perfetto.testing.Protos.TrackDescriptor;
import dev.rocprofsys.perfetto.testing.Protos.TrackEvent;
import dev.rocprofsys.perfetto.testing.Protos.TrackEventDefaults;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Trace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** All the traces here use the same sequence id and track uuids. */
class MergerTest {
    private static final int SEQUENCE = 2;
    private static final long PROCESS = 1;
    private static final long TRACK = 2;

    @TempDir
    Path folder;

    @Test
    void keepsSequencesAndTracksApart() throws IOException {
        Path merged = merge(
                        write(1, instant("default track")),
                        write(2, instant("own track").setTrackUuid(TRACK)),
                        write(3, instant("third")))
                .file();

        assertThat(Trace.load(merged).slices())
                .extracting(Slice::name, slice -> slice.track().pid())
                .containsExactly(tuple("default track", 1L), tuple("own track", 2L), tuple("third", 3L));
        assertThat(packetsOf(merged).stream()
                        .filter(TracePacket::hasTrackEvent)
                        .map(TracePacket::getTrustedPacketSequenceId)
                        .distinct())
                .hasSize(3);
    }

    @Test
    void keepsFlowsAcrossFiles() throws IOException {
        Path merged = merge(
                        write(1, instant("send").addFlowIds(7)),
                        write(2, instant("receive").addTerminatingFlowIds(7)))
                .file();

        assertThat(Trace.load(merged).slice("send").targets().names()).containsExactly("receive");
    }

    @Test
    void givesEachChildOfOneSpawnAnArrow() throws IOException {
        List<Input> inputs = List.of(
                new Input(write(2, instant("first").addTerminatingFlowIds(7)), 7),
                new Input(write(1, instant("script").addFlowIds(7))),
                new Input(write(3, instant("second").addTerminatingFlowIds(7)), 7));

        Path merged = Merger.merge(inputs, output(), bytes -> {}).file();

        assertThat(Trace.load(merged).slice("script").targets().names()).containsExactly("first", "second");
    }

    @Test
    void copiesPacketsThatSpanOrOutgrowItsBuffer() throws IOException {
        String longName = "x".repeat(300_000);
        TrackEvent.Builder[] events = new TrackEvent.Builder[20_000];
        Arrays.setAll(events, i -> instant(i == 10_000 ? longName : "event " + i));

        Merger.Result result = merge(write(1, events));

        assertThat(result.cut()).isEmpty();
        assertThat(Trace.load(result.file()).slices().names())
                .isEqualTo(
                        Arrays.stream(events).map(TrackEvent.Builder::getName).toList());
    }

    @Test
    void keepsWhatIsWholeWhereverAFileIsCut() throws IOException {
        Path after = write(2, instant("after"));
        long whole = Files.size(write(1, instant("kept")));
        Path cut = write(1, instant("kept"), instant("y".repeat(130)));
        byte[] bytes = Files.readAllBytes(cut);

        for (int length = (int) whole + 1; length < bytes.length; length++) {
            Files.write(cut, Arrays.copyOf(bytes, length));
            Merger.Result result = merge(cut, after);

            assertThat(result.cut()).containsExactly(cut);
            assertThat(Trace.load(result.file()).slices().names()).containsExactly("kept", "after");
            Files.delete(result.file());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"000000", "0affffffff7f", "0a025a7f", "0a010c"})
    void stopsAtDamage(String hex) throws IOException {
        Path damaged = Files.write(write(1, instant("kept")), HexFormat.of().parseHex(hex), StandardOpenOption.APPEND);

        Merger.Result result = merge(damaged, write(2, instant("after")));

        assertThat(result.cut()).containsExactly(damaged);
        assertThat(Trace.load(result.file()).slices().names()).containsExactly("kept", "after");
    }

    @Test
    void doesNotChaseAFileThatKeepsGrowing() throws IOException {
        Path growing = write(1, instant("early"));
        byte[] more = Files.readAllBytes(growing);

        Merger.Result result = Merger.merge(List.of(new Input(growing)), output(), bytes -> {
            assertThat(output()).doesNotExist();
            try {
                Files.write(growing, more, StandardOpenOption.APPEND);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });

        assertThat(Trace.load(result.file()).slices().names()).containsExactly("early");
    }

    @Test
    void refusesAFileThatIsNoTraceAndLeavesNothing() throws IOException {
        Path trace = write(1, instant("event"));
        Path text = Files.writeString(folder.resolve("notes.txt"), "Not a trace");

        assertThatIOException().isThrownBy(() -> merge(trace, text)).withMessageContaining("notes.txt");
        assertThat(files()).containsExactlyInAnyOrder(trace, text);
    }

    @Test
    void takesAnEmptyFileForAnEmptyTrace() throws IOException {
        Merger.Result result = merge(Files.createFile(folder.resolve("empty")), write(1, instant("event")));

        assertThat(result.cut()).isEmpty();
        assertThat(Trace.load(result.file()).slices().names()).containsExactly("event");
    }

    @Test
    void countsAFileOnceAndNeverOverwritesIt() throws IOException {
        Path input = Files.move(write(1, instant("once")), output());
        byte[] before = Files.readAllBytes(input);

        Path merged = merge(input, folder.resolve("./merged.proto")).file();

        assertThat(input).hasBinaryContent(before);
        assertThat(files()).containsExactlyInAnyOrder(input, folder.resolve("merged-1.proto"));
        assertThat(Trace.load(merged).slices().names()).containsExactly("once");
    }

    @Test
    void renumbersInsideCompressedPackets() throws IOException {
        Path merged = merge(compress(write(1, instant("a"))), compress(write(2, instant("b"))))
                .file();

        assertThat(packetsOf(merged))
                .filteredOn(TracePacket::hasCompressedPackets)
                .hasSize(2);
        assertThat(Trace.load(merged).slices())
                .extracting(Slice::name, slice -> slice.track().pid())
                .containsExactly(tuple("a", 1L), tuple("b", 2L));
    }

    private Path output() {
        return folder.resolve("merged.proto");
    }

    private Merger.Result merge(Path... files) throws IOException {
        return Merger.merge(Arrays.stream(files).map(Input::new).toList(), output(), bytes -> {});
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }

    /** A process whose events all happen at the time {@code pid}. */
    private Path write(int pid, TrackEvent.Builder... events) throws IOException {
        TraceFile.Builder trace = TraceFile.newBuilder()
                .addPacket(packet().setSequenceFlags(1)
                        .setTracePacketDefaults(TracePacketDefaults.newBuilder()
                                .setTrackEventDefaults(
                                        TrackEventDefaults.newBuilder().setTrackUuid(TRACK))))
                .addPacket(packet().setTrackDescriptor(TrackDescriptor.newBuilder()
                        .setUuid(PROCESS)
                        .setProcess(ProcessDescriptor.newBuilder().setPid(pid))))
                .addPacket(packet().setTrackDescriptor(TrackDescriptor.newBuilder()
                        .setUuid(TRACK)
                        .setParentUuid(PROCESS)
                        .setName("row")));
        for (TrackEvent.Builder event : events) {
            trace.addPacket(packet().setTimestamp(pid).setTrackEvent(event));
        }
        return Files.write(folder.resolve(pid + ".proto"), trace.build().toByteArray());
    }

    private static List<TracePacket> packetsOf(Path file) throws IOException {
        return TraceFile.parseFrom(Files.readAllBytes(file)).getPacketList();
    }

    private static TracePacket.Builder packet() {
        return TracePacket.newBuilder().setTrustedPacketSequenceId(SEQUENCE);
    }

    private static TrackEvent.Builder instant(String name) {
        return TrackEvent.newBuilder()
                .setType(TYPE_INSTANT)
                .addCategories("user")
                .setName(name);
    }
}
