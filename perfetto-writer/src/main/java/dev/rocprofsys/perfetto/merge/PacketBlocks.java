package dev.rocprofsys.perfetto.merge;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.ZipException;

/** Reads a trace in blocks of whole packets, up to its end or to the first bytes that are not one. */
final class PacketBlocks {
    /** Far above any that we write. Without a limit, a damaged length could ask for the whole file in memory. */
    static final int MAX_PACKET_BYTES = 16 << 20;

    private static final int MAX_LENGTH_BYTES = 5;

    private final InputStream in;
    private byte[] bytes = new byte[64 << 10];

    private int filled;
    private int size;
    private boolean malformed;

    PacketBlocks(InputStream in) {
        this.in = in;
    }

    /** Moves to the next block, and tells whether there is one. */
    boolean next() throws IOException {
        filled -= size;
        System.arraycopy(bytes, size, bytes, 0, filled);
        size = 0;
        while (size == 0 && !malformed && fill()) {
            for (int end = endOfPacket(0); end > 0; end = endOfPacket(end)) {
                size = end;
            }
        }
        return size > 0;
    }

    boolean endedWhole() {
        return filled == 0 && !malformed;
    }

    byte[] bytes() {
        return bytes;
    }

    int size() {
        return size;
    }

    private boolean fill() throws IOException {
        if (filled == bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * filled);
        }
        try {
            int count = in.read(bytes, filled, bytes.length - filled);
            filled += Math.max(0, count);
            return count > 0;
        } catch (ZipException | EOFException damaged) {
            malformed = true;
            return false;
        }
    }

    /** Returns 0 unless the packet is all there. */
    private int endOfPacket(int start) {
        if (start < filled && bytes[start] != Pass.PACKET) {
            malformed = true;
            return 0;
        }
        long length = 0;
        for (int i = 1; start + i < filled; i++) {
            length |= (bytes[start + i] & 0x7FL) << (7 * (i - 1));
            if (length > MAX_PACKET_BYTES || i > MAX_LENGTH_BYTES) {
                malformed = true;
                return 0;
            }
            if (bytes[start + i] >= 0) {
                int end = start + i + 1 + (int) length;
                return end <= filled ? end : 0;
            }
        }
        return 0;
    }
}
