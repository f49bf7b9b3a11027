package dev.rocprofsys.perfetto.read;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.rocprofsys.perfetto.Fields;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.DoubleConsumer;
import java.util.zip.ZipException;

/** Reads a trace packet by packet, so that only its interned data stays in memory. */
public final class TraceReader {
    /** Far above any that we write. A length beyond it counts as damage. */
    private static final int MAX_PACKET_BYTES = 16 << 20;

    private static final int PACKETS_PER_REPORT = 1 << 16;

    private static final int PACKET_TAG = Fields.TRACE_PACKET << 3 | Wire.BYTES;

    private final PacketDecoder decoder;
    private final TraceBytes bytes;
    private final long size;
    private final DoubleConsumer progress;
    private long packets;

    private TraceReader(TraceVisitor visitor, TraceBytes bytes, long size, DoubleConsumer progress) {
        this.decoder = new PacketDecoder(visitor);
        this.bytes = bytes;
        this.size = size;
        this.progress = progress;
    }

    /**
     * Reads up to the file's end, or to the first packet that is cut or damaged.
     *
     * @param progress is told, now and then, what share of the file has been read
     * @return whether the whole file was read
     * @throws IOException if the file cannot be read, or is no trace
     */
    public static boolean read(Path file, TraceVisitor visitor, DoubleConsumer progress) throws IOException {
        try (TraceBytes bytes = new TraceBytes(file, Long.MAX_VALUE)) {
            TraceReader reader = new TraceReader(visitor, bytes, Files.size(file), progress);
            boolean whole = true;
            try (InputStream in = bytes.open()) {
                reader.readPackets(in, false);
            } catch (InvalidProtocolBufferException | ZipException | EOFException damaged) {
                whole = false;
            }
            boolean empty = whole && reader.packets == 0;
            if (!empty && !reader.decoder.hasSeenATrace()) {
                throw new IOException(file + " is not a Perfetto trace");
            }
            if (reader.decoder.hasSeenForeignData()) {
                visitor.foreignData();
            }
            return whole;
        }
    }

    private void readPackets(InputStream source, boolean inflated) throws IOException {
        CodedInputStream in = CodedInputStream.newInstance(source);
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            int size = in.readRawVarint32();
            if (tag != PACKET_TAG || size > MAX_PACKET_BYTES) {
                throw new InvalidProtocolBufferException("not a packet");
            }
            ByteString compressed = decoder.decode(in.readRawBytes(size));
            in.resetSizeCounter();
            if (compressed != null && inflated) {
                throw new InvalidProtocolBufferException("compressed packets are nested");
            } else if (compressed != null) {
                inflate(compressed);
            }
            if (++packets % PACKETS_PER_REPORT == 0 && this.size > 0) {
                progress.accept(bytes.position() / (double) this.size);
            }
        }
    }

    private void inflate(ByteString compressed) throws IOException {
        try (InputStream in = bytes.inflate(compressed.toByteArray(), 0, compressed.size())) {
            readPackets(in, true);
        }
    }
}
