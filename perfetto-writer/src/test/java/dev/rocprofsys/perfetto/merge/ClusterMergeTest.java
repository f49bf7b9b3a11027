package dev.rocprofsys.perfetto.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.within;

import com.google.protobuf.ByteString;
import dev.rocprofsys.perfetto.testing.Protos;
import dev.rocprofsys.perfetto.testing.Protos.TraceFile;
import dev.rocprofsys.perfetto.testing.Protos.TracePacket;
import dev.rocprofsys.perfetto.testing.Protos.TrackDescriptor;
import dev.rocprofsys.perfetto.testing.Sample;
import dev.rocprofsys.perfetto.testing.SimulatedRank;
import dev.rocprofsys.perfetto.testing.SimulatedRank.HostClock;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Trace;
import dev.rocprofsys.perfetto.testing.Track;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.DeflaterInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterMergeTest {
    private static final long SECOND = 1_000_000_000;
    private static final int LAPS = 100;
    private static final List<HostClock> CLOCKS = List.of(
            new HostClock(3 * SECOND, 0, 0),
            new HostClock(90_000 * SECOND, 5 * SECOND, 50),
            new HostClock(700 * SECOND, -5 * SECOND, -50));

    @TempDir
    Path folder;

    private Path traces;

    /** A token goes round the ring once a second. The files' names are not in the order of the ranks. */
    @BeforeEach
    void runRing() throws IOException {
        traces = Files.createDirectory(folder.resolve("traces"));
        for (int rank = 0; rank < 3; rank++) {
            try (SimulatedRank process = new SimulatedRank(fileOf(rank), 5 * rank, CLOCKS.get(rank))) {
                for (long lap = 1; lap <= LAPS; lap++) {
                    long sent = lap * SECOND + rank * 3000L;
                    long arrives = lap * SECOND + (rank == 0 ? 3 : rank) * 3000L - 500;
                    process.send(sent, sent + 200, 3 * lap + rank);
                    process.receive(arrives - 1000, arrives, 3 * lap + (rank + 2) % 3);
                    process.step(sent + SECOND / 2, sent + SECOND / 2 + 10);
                    process.sample(sent + SECOND / 2 + 5);
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void turnsEveryArrowForward(boolean compressed) throws IOException {
        if (compressed) {
            compress(fileOf(1));
        }

        ClusterMerge.Outcome outcome = merge(traces);

        Trace trace = Trace.load(outcome.written().file());
        assertThat(trace.slices("MPI_Send")).hasSize(3 * LAPS).allSatisfy(send -> {
            Slice wake = send.targets().named("wake").one();
            assertThat(wake.start() - send.start()).isBetween(1L, 10_000L);
        });
        assertThat(outcome.arrows()).isEqualTo(3 * LAPS);
        assertThat(outcome.backward()).isZero();
        assertThat(outcome.hosts().get(1).correction().atStart()).isCloseTo(-5 * SECOND, within(20_000L));
        assertThat(outcome.hosts().get(2).correction().partsPerMillion()).isCloseTo(50, within(0.5));
        assertThat(files()).containsExactlyInAnyOrder(traces, outcome.written().file());
    }

    @Test
    void keepsProcessesOfOnePidApartWithTheirSamples() throws IOException {
        Trace trace = Trace.load(merge(traces).written().file());

        assertThat(trace.tracks().stream().filter(Track::isProcess).map(Track::pid))
                .startsWith((long) SimulatedRank.PID)
                .hasSize(3)
                .doesNotHaveDuplicates();
        List<Sample> samples = trace.samples("java.cpu");
        assertThat(samples)
                .hasSize(3 * LAPS)
                .allSatisfy(sample -> assertThat(
                                trace.slices("step").on(sample.thread().name()))
                        .anyMatch(step -> step.start() < sample.time() && sample.time() < step.end()));
    }

    @Test
    void sortsProcessesByRank() throws IOException {
        List<TrackDescriptor> descriptors =
                TraceFile.parseFrom(Files.readAllBytes(merge(traces).written().file())).getPacketList().stream()
                        .map(TracePacket::getTrackDescriptor)
                        .toList();

        assertThat(descriptors.get(0).hasProcessOrdering()).isTrue();
        assertThat(descriptors.stream()
                        .filter(TrackDescriptor::hasSiblingOrderRank)
                        .sorted(Comparator.comparingInt(TrackDescriptor::getSiblingOrderRank))
                        .map(descriptor -> descriptor.getProcess().getProcessName()))
                .containsExactly("Ring rank 0", "Ring rank 5", "Ring rank 10");
    }

    @Test
    void countsAFileOnceHoweverItIsReached() throws IOException {
        Path hardLink = Files.createLink(folder.resolve("same.proto"), fileOf(0));
        Path linkedFolder = Files.createSymbolicLink(folder.resolve("latest"), traces);

        assertThat(new ClusterMerge(List.of(hardLink, linkedFolder, fileOf(1), traces)).count())
                .isEqualTo(3);
    }

    @Test
    void leavesOutAnEarlierMergeUnlessItIsNamed() throws IOException {
        Path earlier = Files.move(merge(fileOf(0), fileOf(1)).written().file(), traces.resolve("all.proto"));

        ClusterMerge ofFolder = new ClusterMerge(List.of(traces));
        Trace named = Trace.load(merge(earlier, fileOf(2)).written().file());

        assertThat(ofFolder.count()).isEqualTo(3);
        assertThat(ofFolder.remarks()).singleElement().asString().contains("all.proto", "left out");
        assertThat(named.slices("MPI_Send")).hasSize(3 * LAPS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"syntax = \"proto3\";", "\nA text that opens with a blank line", "\n\n\n\n", "\n\2\b\1"})
    void refusesWhatIsNoTrace(String text) throws IOException {
        Files.writeString(traces.resolve("schema.proto"), text);

        assertThatIOException()
                .isThrownBy(() -> merge(traces))
                .withMessageEndingWith("schema.proto is not a Perfetto trace");
        assertThat(files()).containsExactly(traces);
    }

    @Test
    void refusesAFolderWithoutTraces() throws IOException {
        Path empty = Files.createDirectory(folder.resolve("empty"));

        assertThatIOException().isThrownBy(() -> merge(traces, empty)).withMessageContaining("empty holds no");
    }

    @Test
    void endsTheSlicesOfACutFileWithTheirTrack() throws IOException {
        Path cut = folder.resolve("cut");
        try (SimulatedRank process = new SimulatedRank(cut, 1, CLOCKS.get(1))) {
            process.receive(SECOND, 2 * SECOND, 1);
        }
        Files.write(cut, Arrays.copyOf(Files.readAllBytes(cut), (int) Files.size(cut) - 1));

        Trace trace = Trace.load(merge(fileOf(0), cut).written().file());

        Slice ended = trace.slices().withArg("cut_short", true).one();
        assertThat(ended.name()).isEqualTo("MPI_Recv");
        assertThat(ended.end())
                .isEqualTo(trace.slices("wake").on("main 1").one().start() + 1);
    }

    @Test
    void endsThemTooWhenTheCutFallsBetweenPackets() throws IOException {
        Path cut = folder.resolve("cut");
        try (SimulatedRank process = new SimulatedRank(cut, 1, CLOCKS.get(1))) {
            process.receive(SECOND, 2 * SECOND, 1);
        }
        Protos.TraceFile.Builder packets = Protos.TraceFile.parseFrom(Files.readAllBytes(cut)).toBuilder();
        Files.write(
                cut, packets.removePacket(packets.getPacketCount() - 1).build().toByteArray());

        Trace trace = Trace.load(merge(fileOf(0), cut).written().file());

        assertThat(trace.slices().withArg("cut_short", true).names()).containsExactly("MPI_Recv");
    }

    @Test
    void survivesAnyDamageAfterTheOpening() throws IOException {
        Random random = new Random(8);
        compress(fileOf(2));
        for (int round = 0; round < 200; round++) {
            byte[] bytes = Files.readAllBytes(fileOf(1 + round % 2));
            bytes[random.nextInt(300, bytes.length)] = (byte) random.nextInt();
            Path damaged = Files.write(folder.resolve("damaged"), Arrays.copyOf(bytes, bytes.length - 1));

            Merger.Result result = merge(fileOf(0), damaged).written();

            assertThat(result.cut()).containsExactly(damaged);
            Files.delete(result.file());
        }
    }

    private Path fileOf(int rank) {
        return traces.resolve("trace-" + 5 * rank + ".proto");
    }

    private ClusterMerge.Outcome merge(Path... inputs) throws IOException {
        return new ClusterMerge(List.of(inputs)).writeTo(folder.resolve("merged.proto"), bytes -> {});
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }

    /** Leaves the first packet as it is, and deflates the others. */
    static Path compress(Path file) throws IOException {
        List<TracePacket> packets =
                TraceFile.parseFrom(Files.readAllBytes(file)).getPacketList();
        ByteString rest = TraceFile.newBuilder()
                .addAllPacket(packets.subList(1, packets.size()))
                .build()
                .toByteString();
        TracePacket.Builder wrapper = TracePacket.newBuilder()
                .setCompressedPackets(ByteString.readFrom(new DeflaterInputStream(rest.newInput())));
        return Files.write(
                file,
                TraceFile.newBuilder()
                        .addPacket(packets.get(0))
                        .addPacket(wrapper)
                        .build()
                        .toByteArray());
    }
}
