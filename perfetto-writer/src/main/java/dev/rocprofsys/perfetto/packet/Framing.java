package dev.rocprofsys.perfetto.packet;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Cuts a stream into packets, each of which is whole in one array. */
final class Framing {
    /** Far above any that we write. Without a limit, a damaged length could ask for the whole file in memory. */
    private static final int MAX_PACKET_BYTES = 16 << 20;

    private static final int PACKET = Fields.TRACE_PACKET << 3 | Cursor.NESTED;
    /** A tag, and a length of up to five bytes. */
    private static final int HEADER_BYTES = 6;

    /** Covers the packet that {@link #next} found. */
    final Cursor packet = new Cursor(new byte[64 << 10], 0, 0);

    private InputStream in = InputStream.nullInputStream();
    private int filled;

    void readFrom(InputStream stream) {
        in = stream;
        filled = 0;
        packet.limit = 0;
    }

    /** Moves to the next packet, and tells whether there is one. It throws if other bytes follow, or half a packet. */
    boolean next() throws IOException {
        packet.at = packet.limit;
        if (filled - packet.at < HEADER_BYTES && !fill(HEADER_BYTES) && filled == packet.at) {
            return false;
        }
        packet.limit = filled;
        long length = packet.tag() == PACKET ? packet.varint() : -1;
        if (length < 0 || length > MAX_PACKET_BYTES || (filled - packet.at < length && !fill((int) length))) {
            throw new Cursor.Damage();
        }
        packet.limit = packet.at + (int) length;
        return true;
    }

    /** Moves the unread bytes to the array's start, and tells whether the stream could make them that many. */
    private boolean fill(int wanted) throws IOException {
        filled -= packet.at;
        System.arraycopy(packet.bytes, packet.at, packet.bytes, 0, filled);
        packet.at = 0;
        if (packet.bytes.length < wanted) {
            packet.bytes = Arrays.copyOf(packet.bytes, wanted);
        }
        while (filled < wanted) {
            int count = in.read(packet.bytes, filled, packet.bytes.length - filled);
            if (count < 0) {
                return false;
            }
            filled += count;
        }
        return true;
    }
}
