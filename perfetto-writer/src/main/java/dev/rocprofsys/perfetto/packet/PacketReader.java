package dev.rocprofsys.perfetto.packet;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import java.util.zip.ZipException;

/** Reads a trace packet by packet in constant memory, whether it is plain, gzipped or made of compressed packets. */
public final class PacketReader {
    /** Takes the packets in the file's order. */
    public interface Visitor {
        void visit(RawPacket packet) throws IOException;

        /** Whether the rest of the file is of no interest. */
        default boolean isDone() {
            return false;
        }
    }

    private final TraceBytes bytes;
    private final Visitor visitor;
    private final LongConsumer progress;
    private final Framing stored = new Framing();
    private final Framing inflated = new Framing();
    private final RawPacket packet = new RawPacket();
    private long reported;

    private PacketReader(TraceBytes bytes, Visitor visitor, LongConsumer progress) {
        this.bytes = bytes;
        this.visitor = visitor;
        this.progress = progress;
    }

    /**
     * Reads up to the file's end, or to the first packet that is cut or damaged.
     *
     * @param length the most to read, so that all passes over a growing file end at the same place
     * @param progress is told the size of each block that is taken from the file
     * @return whether nothing was cut or damaged
     */
    public static boolean read(Path file, long length, Visitor visitor, LongConsumer progress) throws IOException {
        try (TraceBytes bytes = new TraceBytes(file, length);
                InputStream in = bytes.open()) {
            PacketReader reader = new PacketReader(bytes, visitor, progress);
            reader.readAll(reader.stored, in);
            return true;
        } catch (Cursor.Damage | ZipException | EOFException damaged) {
            return false;
        }
    }

    private void readAll(Framing framing, InputStream in) throws IOException {
        framing.readFrom(in);
        while (!visitor.isDone() && framing.next()) {
            packet.takeApart(framing.packet, framing == inflated);
            if (packet.payloadTag() == RawPacket.COMPRESSED) {
                readCompressed();
            } else {
                visitor.visit(packet);
            }
            if (bytes.position() != reported) {
                progress.accept(bytes.position() - reported);
                reported = bytes.position();
            }
        }
    }

    private void readCompressed() throws IOException {
        if (packet.wasCompressed()) {
            throw new Cursor.Damage();
        }
        Cursor payload = packet.payload();
        int end = payload.enter();
        try (InputStream in = bytes.inflate(payload.bytes, payload.at, end - payload.at)) {
            readAll(inflated, in);
        }
    }
}
