package dev.rocprofsys.agent.sampler;

import java.nio.charset.StandardCharsets;

/** A place in the bytes of a chunk, from which numbers and text are read as the JFR format encodes them. */
final class JfrInput {
    private static final int NULL_TEXT = 0;
    private static final int EMPTY_TEXT = 1;

    private final byte[] bytes;
    int position;

    JfrInput(byte[] bytes) {
        this.bytes = bytes;
    }

    JfrInput at(int newPosition) {
        position = newPosition;
        return this;
    }

    /** Seven bits to a byte, the lowest first, but eight in the ninth. */
    long number() {
        long value = 0;
        for (int shift = 0; shift < 56; shift += 7) {
            byte next = bytes[position++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        return value | (bytes[position++] & 0xFFL) << 56;
    }

    void skipNumbers(long count) {
        for (long left = count; left > 0; left--) {
            number();
        }
    }

    String text() {
        int length = skipText();
        return new String(bytes, position - length, length, StandardCharsets.UTF_8);
    }

    /** Returns the text's length in bytes. */
    int skipText() {
        int encoding = bytes[position++];
        int length = encoding == NULL_TEXT || encoding == EMPTY_TEXT ? 0 : (int) number();
        position += length;
        return length;
    }
}
