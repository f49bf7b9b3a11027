package dev.rocprofsys.perfetto;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ProtoWriterTest {
    @Test
    void anyNestingOfFieldsEqualsProtobufsOwnEncoding() throws IOException {
        for (long seed = 0; seed < 300; seed++) {
            ProtoWriter writer = new ProtoWriter();
            ByteString expected = writeFields(new Random(seed), writer, 0);

            assertThat(Arrays.copyOf(writer.bytes(), writer.size()))
                    .as("seed %d", seed)
                    .isEqualTo(expected.toByteArray());
        }
    }

    private static ByteString writeFields(Random random, ProtoWriter writer, int depth) throws IOException {
        ByteString.Output bytes = ByteString.newOutput();
        CodedOutputStream reference = CodedOutputStream.newInstance(bytes);
        for (int i = random.nextInt(8); i > 0; i--) {
            int field = 1 + random.nextInt(1 << random.nextInt(29));
            long value = random.nextLong() >> random.nextInt(64);
            switch (random.nextInt(depth < 4 ? 5 : 3)) {
                case 0 -> {
                    writer.varint(field, value);
                    reference.writeUInt64(field, value);
                }
                case 1 -> {
                    writer.fixed64(field, value);
                    reference.writeFixed64(field, value);
                }
                case 2 -> {
                    String text = "x\u00e9\ud83d\ude00".repeat(random.nextInt(1 << random.nextInt(11)));
                    writer.text(field, text);
                    reference.writeString(field, text);
                }
                default -> {
                    int mark = writer.open(field);
                    reference.writeBytes(field, writeFields(random, writer, depth + 1));
                    writer.close(mark);
                }
            }
        }
        reference.flush();
        return bytes.toByteString();
    }
}
