package dev.rocprofsys.perfetto;

import com.google.protobuf.WireFormat;
import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.secrets.UrlSecrets;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Writes nested messages in one pass: a length gets one byte, and the rare longer message is moved to make room.
 *
 * <p>It encodes varints itself. Through {@code CodedOutputStream}, which cannot go back to a length either, they were a
 * third of the drain's time, and the drain fell behind a thread that does nothing but record.
 */
public final class ProtoWriter {
    /** The most that a field takes, apart from its text. */
    private static final int MAX_FIELD_BYTES = 16;

    /** Room for a whole batch, so that compiled code need not hold the means to grow it. */
    private byte[] bytes = new byte[1 << 17];

    private int size;

    public byte[] bytes() {
        return bytes;
    }

    public int size() {
        return size;
    }

    public void truncate(int length) {
        size = length;
    }

    /** Starts a message, and returns the mark that {@link #close} needs. */
    public int open(int field) {
        size = putTag(field, WireFormat.WIRETYPE_LENGTH_DELIMITED) + 1;
        return size;
    }

    public void close(int mark) {
        int length = size - mark;
        if (length < 0x80) {
            bytes[mark - 1] = (byte) length;
        } else {
            closeLong(mark, length);
        }
    }

    public void varint(int field, long value) {
        int at = putTag(field, WireFormat.WIRETYPE_VARINT);
        size = putVarint(bytes, at, value);
    }

    public void fixed64(int field, long value) {
        int at = putTag(field, WireFormat.WIRETYPE_FIXED64);
        for (int i = 0; i < Long.BYTES; i++) {
            bytes[at + i] = (byte) (value >>> (i * Byte.SIZE));
        }
        size = at + Long.BYTES;
    }

    void float64(int field, double value) {
        fixed64(field, Double.doubleToRawLongBits(value));
    }

    /** Appends bytes that are encoded already. */
    public void raw(byte[] source, int from, int to) {
        reserve(to - from);
        System.arraycopy(source, from, bytes, size, to - from);
        size += to - from;
    }

    /** All text passes here, so this is where secrets are masked. */
    @OutOfLine
    void text(int field, String text) {
        String kept = text.length() > Name.MAX_LENGTH ? text.substring(0, Name.MAX_LENGTH) : text;
        // A NUL would end the string in Perfetto's SQL.
        byte[] utf8 = UrlSecrets.mask(kept).replace('\0', '\u2400').getBytes(StandardCharsets.UTF_8);
        int at = putTag(field, WireFormat.WIRETYPE_LENGTH_DELIMITED);
        size = putVarint(bytes, at, utf8.length);
        raw(utf8, 0, utf8.length);
    }

    private void closeLong(int mark, int length) {
        int extra = (Integer.SIZE - 1 - Integer.numberOfLeadingZeros(length)) / 7;
        reserve(extra);
        System.arraycopy(bytes, mark, bytes, mark + extra, length);
        size = putVarint(bytes, mark - 1, length) + length;
    }

    /** Makes room for a field, and returns where its value goes. */
    private int putTag(int field, int wireType) {
        reserve(MAX_FIELD_BYTES);
        int tag = field << 3 | wireType;
        if (tag >= 0x80) {
            return putVarint(bytes, size, tag);
        }
        bytes[size] = (byte) tag;
        return size + 1;
    }

    static int putVarint(byte[] target, int start, long value) {
        int at = start;
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            target[at++] = (byte) (rest | 0x80);
        }
        target[at] = (byte) rest;
        return at + 1;
    }

    void reserve(int count) {
        if (bytes.length - size < count) {
            bytes = Arrays.copyOf(bytes, 2 * (size + count));
        }
    }
}
