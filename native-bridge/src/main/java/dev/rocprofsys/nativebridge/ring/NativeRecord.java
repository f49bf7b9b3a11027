package dev.rocprofsys.nativebridge.ring;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** What one callback wrote: a header, some words, and then any bytes that it copied. */
public final class NativeRecord {
    // The header. The size is written last.
    static final int SIZE = 0;
    static final int TYPE = 4;
    static final int TIME = 8;
    static final int TID = 16;
    static final int DROPS = 20;
    static final int HEADER_BYTES = 24;

    private final ByteBuffer memory;
    private final int start;
    private final long position;

    NativeRecord(ByteBuffer memory, int start, long position) {
        this.memory = memory;
        this.start = start;
        this.position = position;
    }

    public long position() {
        return position;
    }

    public long nextPosition() {
        return position + memory.getInt(start + SIZE);
    }

    public int type() {
        return memory.getInt(start + TYPE);
    }

    /** When the callback ran, on the clock of {@link System#nanoTime}. */
    public long time() {
        return memory.getLong(start + TIME);
    }

    /** The kernel's id of the thread that ran the callback. */
    public int tid() {
        return memory.getInt(start + TID);
    }

    /** Differs between two records of a thread if the ring dropped any record in between. */
    public int dropsBefore() {
        return memory.getInt(start + DROPS);
    }

    /** The words and the copied bytes together, rounded up to whole words. */
    public int bytes() {
        return memory.getInt(start + SIZE) - HEADER_BYTES;
    }

    public long word(int index) {
        return longAt(index * Long.BYTES);
    }

    /** The offset counts from the first word. */
    public long longAt(int offset) {
        return memory.getLong(start + HEADER_BYTES + offset);
    }

    public int intAt(int offset) {
        return memory.getInt(start + HEADER_BYTES + offset);
    }

    /** Three unsigned ints, as in {@code 64x2x1}. */
    public String dim3At(int offset) {
        return Integer.toUnsignedString(intAt(offset)) + "x" + Integer.toUnsignedString(intAt(offset + 4)) + "x"
                + Integer.toUnsignedString(intAt(offset + 8));
    }

    /** What {@link RecordWriter#appendText} put after that many words. No text reads as {@code fallback}. */
    public String textAfter(int words, String fallback) {
        byte[] text = new byte[(int) word(words)];
        memory.get(start + HEADER_BYTES + (words + 1) * Long.BYTES, text);
        return text.length == 0 ? fallback : new String(text, StandardCharsets.UTF_8);
    }
}
