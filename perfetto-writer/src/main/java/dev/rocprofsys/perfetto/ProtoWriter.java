package dev.rocprofsys.perfetto;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.output.Secrets;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Writes nested messages in one pass: a length gets one byte, and the rare longer message is moved to make room. */
public final class ProtoWriter {
    /** The most that a field takes, apart from its text. */
    private static final int MAX_FIELD_BYTES = 16;

    private byte[] bytes = new byte[1 << 14];
    private CodedOutputStream out = CodedOutputStream.newInstance(bytes);
    private int offset;

    public byte[] bytes() {
        return bytes;
    }

    public int size() {
        return offset + out.getTotalBytesWritten();
    }

    public void truncate(int size) {
        out = CodedOutputStream.newInstance(bytes, size, bytes.length - size);
        offset = size;
    }

    /** Starts a message, and returns the mark that {@link #close} needs. */
    public int open(int field) throws IOException {
        reserve(MAX_FIELD_BYTES);
        out.writeTag(field, WireFormat.WIRETYPE_LENGTH_DELIMITED);
        out.write((byte) 0);
        return size();
    }

    public void close(int mark) throws IOException {
        int length = size() - mark;
        if (length < 0x80) {
            bytes[mark - 1] = (byte) length;
        } else {
            closeLong(mark, length);
        }
    }

    public void varint(int field, long value) throws IOException {
        reserve(MAX_FIELD_BYTES);
        out.writeUInt64(field, value);
    }

    public void fixed64(int field, long value) throws IOException {
        reserve(MAX_FIELD_BYTES);
        out.writeFixed64(field, value);
    }

    void float64(int field, double value) throws IOException {
        fixed64(field, Double.doubleToRawLongBits(value));
    }

    /** Appends bytes that are encoded already. */
    public void raw(byte[] source, int from, int to) throws IOException {
        reserve(to - from);
        out.write(source, from, to - from);
    }

    /** All text passes here, so this is where secrets are masked. */
    void text(int field, String text) throws IOException {
        String kept = text.length() > Name.MAX_LENGTH ? text.substring(0, Name.MAX_LENGTH) : text;
        // A NUL would end the string in Perfetto's SQL. And writeString would log a warning for half a surrogate pair.
        byte[] utf8 = Secrets.mask(kept).replace('\0', '\u2400').getBytes(StandardCharsets.UTF_8);
        reserve(MAX_FIELD_BYTES + utf8.length);
        out.writeByteArray(field, utf8);
    }

    private void closeLong(int mark, int length) throws IOException {
        int extra = CodedOutputStream.computeUInt32SizeNoTag(length) - 1;
        reserve(extra);
        System.arraycopy(bytes, mark, bytes, mark + extra, length);
        truncate(mark - 1);
        out.writeUInt32NoTag(length);
        truncate(mark + extra + length);
    }

    private void reserve(int count) {
        if (out.spaceLeft() < count) {
            grow(count);
        }
    }

    private void grow(int count) {
        int size = size();
        bytes = Arrays.copyOf(bytes, 2 * (size + count));
        truncate(size);
    }
}
