package dev.rocprofsys.perfetto.merge;

import static com.google.protobuf.WireFormat.WIRETYPE_FIXED32;
import static com.google.protobuf.WireFormat.WIRETYPE_FIXED64;
import static com.google.protobuf.WireFormat.WIRETYPE_LENGTH_DELIMITED;
import static com.google.protobuf.WireFormat.WIRETYPE_VARINT;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads protobuf fields from an array. Unlike a {@code CodedInputStream}, it can go back, and to any field. */
final class Cursor {
    /** The bytes are not protobuf. */
    static final class Damage extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    static final int VARINT = WIRETYPE_VARINT;
    static final int FIXED64 = WIRETYPE_FIXED64;
    static final int NESTED = WIRETYPE_LENGTH_DELIMITED;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    final byte[] bytes;
    final int size;
    int at;

    Cursor(byte[] bytes, int size) {
        this.bytes = bytes;
        this.size = size;
    }

    /** Whether a field follows in the message that ends there. */
    boolean isBefore(int end) {
        if (at > end) {
            throw new Damage();
        }
        return at < end;
    }

    int tag() {
        return (int) varint();
    }

    long varint() {
        int first = bytes[advance(1)];
        return first >= 0 ? first : longVarint(first);
    }

    long fixed64() {
        return (long) LONGS.get(bytes, advance(Long.BYTES));
    }

    /** Enters a nested message or a string, and returns where it ends. */
    int enter() {
        long length = varint();
        if (length < 0 || length > size - at) {
            throw new Damage();
        }
        return at + (int) length;
    }

    void skip(int tag) {
        switch (tag & 7) {
            case VARINT -> varint();
            case NESTED -> at = enter();
            case FIXED64 -> advance(Long.BYTES);
            case WIRETYPE_FIXED32 -> advance(Integer.BYTES);
            default -> throw new Damage();
        }
    }

    /** Moves to the value of a field of the message that ends there, and tells whether it has one. */
    boolean find(int wantedTag, int end) {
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
    long peek(int field, int end) {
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
        if (count > size - start) {
            throw new Damage();
        }
        at = start + count;
        return start;
    }
}
