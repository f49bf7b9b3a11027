package dev.rocprofsys.perfetto.packet;

import com.google.protobuf.WireFormat;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * Reads protobuf fields from an array. Unlike a {@code CodedInputStream}, it can go back, and to any field. A tag is its
 * field's number, shifted left by 3, and one of the wire types here.
 */
public final class Cursor {
    /** The bytes are not protobuf. */
    static final class Damage extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    public static final int VARINT = WireFormat.WIRETYPE_VARINT;
    public static final int FIXED64 = WireFormat.WIRETYPE_FIXED64;
    public static final int NESTED = WireFormat.WIRETYPE_LENGTH_DELIMITED;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    public byte[] bytes;
    /** The index of the next byte. */
    public int at;

    int limit;

    Cursor(byte[] bytes, int at, int limit) {
        this.bytes = bytes;
        this.at = at;
        this.limit = limit;
    }

    /** Whether a field follows in the message that ends there. */
    public boolean isBefore(int end) {
        if (at > end) {
            throw new Damage();
        }
        return at < end;
    }

    public int tag() {
        return (int) varint();
    }

    public long varint() {
        int first = bytes[advance(1)];
        return first >= 0 ? first : longVarint(first);
    }

    public long fixed64() {
        return (long) LONGS.get(bytes, advance(Long.BYTES));
    }

    public double float64() {
        return Double.longBitsToDouble(fixed64());
    }

    public String text() {
        int length = enter() - at;
        return new String(bytes, advance(length), length, StandardCharsets.UTF_8);
    }

    /** Passes over a nested message, and returns a view of it. */
    public Message message() {
        int end = enter();
        return new Message(bytes, advance(end - at), end);
    }

    /** Enters a nested message or a string, and returns where it ends. */
    public int enter() {
        long length = varint();
        if (length < 0 || length > limit - at) {
            throw new Damage();
        }
        return at + (int) length;
    }

    public void skip(int tag) {
        switch (tag >>> 3 == 0 ? -1 : tag & 7) {
            case VARINT -> varint();
            case NESTED -> at = enter();
            case FIXED64 -> advance(Long.BYTES);
            case WireFormat.WIRETYPE_FIXED32 -> advance(Integer.BYTES);
            default -> throw new Damage();
        }
    }

    /** Moves to the value of a field of the message that ends there, and tells whether it has one. */
    public boolean find(int wantedTag, int end) {
        while (isBefore(end)) {
            int tag = tag();
            if (tag == wantedTag) {
                return true;
            }
            skip(tag);
        }
        return false;
    }

    /** A number of the message that starts here, or 0. The cursor stays where it is. */
    public long peek(int field, int end) {
        int start = at;
        long value = find(field << 3 | VARINT, end) ? varint() : 0;
        at = start;
        return value;
    }

    private long longVarint(int first) {
        long value = first & 0x7F;
        for (int shift = 7; shift < Long.SIZE; shift += 7) {
            int next = bytes[advance(1)];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new Damage();
    }

    private int advance(int count) {
        int start = at;
        if (count > limit - start) {
            throw new Damage();
        }
        at = start + count;
        return start;
    }
}
