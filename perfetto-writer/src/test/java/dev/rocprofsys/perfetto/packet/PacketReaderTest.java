package dev.rocprofsys.perfetto.packet;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.rocprofsys.perfetto.testing.Protos.TraceFile;
import dev.rocprofsys.perfetto.testing.Protos.TracePacket;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Packets of random sizes, some larger than the reader's buffer, against protobuf's own encoder. */
class PacketReaderTest {
    private final Random random = new Random(7);
    private final List<String> written = new ArrayList<>();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"plain", "deflated", "gzipped", "deflated and gzipped"})
    void aFileGivesAllItsPacketsAndACutOneTheirStart(String form) throws IOException {
        ByteString.Output bytes = ByteString.newOutput();
        try (OutputStream out = form.contains("gzipped") ? new GZIPOutputStream(bytes) : bytes) {
            for (int run = 0; run < 20; run++) {
                (form.contains("deflated") ? deflated(randomPackets()) : randomPackets()).writeTo(out);
            }
        }
        byte[] file = bytes.toByteString().toByteArray();

        List<String> read = new ArrayList<>();
        assertThat(read(file, read)).isTrue();
        assertThat(read).isEqualTo(written);
        for (int round = 0; round < 20; round++) {
            read.clear();
            assertThat(read(Arrays.copyOf(file, random.nextInt(file.length)), read))
                    .isFalse();
            assertThat(read).isEqualTo(written.subList(0, read.size()));
        }
    }

    private boolean read(byte[] file, List<String> into) throws IOException {
        return PacketReader.read(
                Files.write(folder.resolve("trace"), file),
                Long.MAX_VALUE,
                packet -> into.add(packet.sequenceId() + " " + packet.time() + " "
                        + packet.payload().message().text(Fields.Event.NAME).hashCode()),
                bytes -> {});
    }

    private TraceFile randomPackets() {
        TraceFile.Builder file = TraceFile.newBuilder();
        for (int count = random.nextInt(30); count > 0; count--) {
            TracePacket.Builder packet = file.addPacketBuilder()
                    .setTrustedPacketSequenceId(random.nextInt(300))
                    .setTimestamp(random.nextLong());
            String name = Long.toString(random.nextLong()).repeat(random.nextInt(1 << random.nextInt(14)));
            packet.getTrackEventBuilder().setName(name);
            written.add(packet.getTrustedPacketSequenceId() + " " + packet.getTimestamp() + " " + name.hashCode());
        }
        return file.build();
    }

    private static TraceFile deflated(TraceFile packets) throws IOException {
        ByteString.Output bytes = ByteString.newOutput();
        try (OutputStream out = new DeflaterOutputStream(bytes)) {
            packets.writeTo(out);
        }
        return TraceFile.newBuilder()
                .addPacket(TracePacket.newBuilder().setCompressedPackets(bytes.toByteString()))
                .build();
    }
}
