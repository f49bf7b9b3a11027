package dev.rocprofsys.perfetto;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.perfetto.packet.Fields;
import dev.rocprofsys.perfetto.testing.Protos.TraceFile;
import dev.rocprofsys.perfetto.testing.Protos.TracePacket;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompressorTest {
    private static final int UNUSED_FIELD = 900;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 30, 400, 2_000})
    void anyBatchComesBackFromPacketsThatEachStandAlone(int packets) throws IOException {
        Random random = new Random(packets);
        Compressor compressor = new Compressor();
        for (int round = 0; round < 3; round++) {
            ProtoWriter batch = noise(random, packets);
            ByteArrayOutputStream restored = new ByteArrayOutputStream();

            for (TracePacket packet :
                    TraceFile.parseFrom(bytes(compressor.compress(batch))).getPacketList()) {
                byte[] inside =
                        new InflaterInputStream(packet.getCompressedPackets().newInput()).readAllBytes();
                assertThat(packet.getSerializedSize()).isLessThan(512 << 10);
                assertThat(TraceFile.parseFrom(inside).getPacketList()).isNotEmpty();
                restored.write(inside);
            }

            assertThat(restored.toByteArray()).isEqualTo(bytes(batch));
        }
    }

    private static ProtoWriter noise(Random random, int packets) {
        ProtoWriter out = new ProtoWriter();
        for (int i = 0; i < packets; i++) {
            byte[] noise = new byte[random.nextInt(2_000)];
            random.nextBytes(noise);
            int packet = out.open(Fields.TRACE_PACKET);
            int field = out.open(UNUSED_FIELD);
            out.raw(noise, 0, noise.length);
            out.close(field);
            out.close(packet);
        }
        return out;
    }

    private static byte[] bytes(ProtoWriter writer) {
        return Arrays.copyOf(writer.bytes(), writer.size());
    }
}
