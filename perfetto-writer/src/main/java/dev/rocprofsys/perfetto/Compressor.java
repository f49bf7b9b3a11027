package dev.rocprofsys.perfetto;

import com.google.protobuf.CodedInputStream;
import dev.rocprofsys.perfetto.packet.Fields;
import dev.rocprofsys.perfetto.packet.Fields.Packet;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.Deflater;

/** Wraps packets in compressed ones. Each is a finished stream, so a kill costs no more than it does without them. */
public final class Compressor {
    /** Perfetto asks that a compressed packet stay under 512 KB. */
    private static final int MAX_INPUT_BYTES = 256 << 10;

    private static final int STEP_BYTES = 64 << 10;

    private final Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    private final ProtoWriter out = new ProtoWriter();

    // Deflating an array would hold off the application's garbage collections meanwhile.
    private final ByteBuffer input = ByteBuffer.allocateDirect(STEP_BYTES);
    private final ByteBuffer output = ByteBuffer.allocateDirect(STEP_BYTES);

    /** The result holds until the next call. */
    public ProtoWriter compress(ProtoWriter packets) throws IOException {
        out.truncate(0);
        CodedInputStream in = CodedInputStream.newInstance(packets.bytes(), 0, packets.size());
        while (!in.isAtEnd()) {
            int start = in.getTotalBytesRead();
            if (packets.size() - start <= MAX_INPUT_BYTES) {
                in.skipRawBytes(packets.size() - start);
            }
            while (!in.isAtEnd() && in.getTotalBytesRead() - start < MAX_INPUT_BYTES) {
                in.skipField(in.readTag());
            }
            wrap(packets.bytes(), start, in.getTotalBytesRead());
        }
        return out;
    }

    public void close() {
        deflater.end();
    }

    private void wrap(byte[] packets, int start, int end) {
        int packet = out.open(Fields.TRACE_PACKET);
        int stream = out.open(Packet.COMPRESSED_PACKETS);
        deflater.reset();
        for (int next = start; !deflater.finished(); ) {
            if (deflater.needsInput() && next < end) {
                int count = Math.min(STEP_BYTES, end - next);
                deflater.setInput(input.clear().put(packets, next, count).flip());
                next += count;
            }
            if (next == end) {
                deflater.finish();
            }
            int count = deflater.deflate(output.clear());
            out.reserve(count);
            output.get(0, out.bytes(), out.size(), count);
            out.truncate(out.size() + count);
        }
        out.close(stream);
        out.close(packet);
    }
}
