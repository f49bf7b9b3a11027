package dev.rocprofsys.perfetto.read;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.rocprofsys.perfetto.Fields;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.function.DoubleConsumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;

/** Reads a trace packet by packet, so that only its interned data stays in memory. */
public final class TraceReader {
    /** Far above any that we write. A length beyond it counts as damage. */
    private static final int MAX_PACKET_BYTES = 16 << 20;

    private static final int PACKETS_PER_REPORT = 1 << 16;
    private static final int BUFFER_BYTES = 64 << 10;
    private static final int PACKET_TAG = Fields.TRACE_PACKET << 3 | Wire.BYTES;

    private final PacketDecoder decoder;
    private final FileChannel channel;
    private final DoubleConsumer progress;
    private long packets;

    private TraceReader(TraceVisitor visitor, FileChannel channel, DoubleConsumer progress) {
        this.decoder = new PacketDecoder(visitor);
        this.channel = channel;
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
        try (FileInputStream bytes = new FileInputStream(file.toFile())) {
            TraceReader reader = new TraceReader(visitor, bytes.getChannel(), progress);
            BufferedInputStream buffered = new BufferedInputStream(bytes, BUFFER_BYTES);
            boolean whole = true;
            try (InputStream in = isGzip(buffered) ? new GZIPInputStream(buffered, BUFFER_BYTES) : buffered) {
                reader.readPackets(in, false);
            } catch (InvalidProtocolBufferException | ZipException | EOFException damaged) {
                whole = false;
            }
            boolean empty = whole && reader.packets == 0;
            if (!empty && !reader.decoder.hasSeenATrace()) {
                throw new IOException(file + " is not a Perfetto trace");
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
            if (++packets % PACKETS_PER_REPORT == 0 && channel.size() > 0) {
                progress.accept(channel.position() / (double) channel.size());
            }
        }
    }

    private void inflate(ByteString compressed) throws IOException {
        InputStream bytes = compressed.newInput();
        try (InputStream in = isGzip(bytes) ? new GZIPInputStream(bytes) : new InflaterInputStream(bytes)) {
            readPackets(in, true);
        }
    }

    /** Perfetto takes gzip both for a whole file and in place of zlib. */
    private static boolean isGzip(InputStream in) throws IOException {
        in.mark(2);
        int magic = in.read() | in.read() << 8;
        in.reset();
        return magic == GZIPInputStream.GZIP_MAGIC;
    }
}
