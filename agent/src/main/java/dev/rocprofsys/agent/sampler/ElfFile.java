package dev.rocprofsys.agent.sampler;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A shared library for a little-endian, 64-bit machine, as far as its symbols go. */
final class ElfFile {
    // Offsets in the file's header.
    private static final int SECTIONS = 0x28;
    private static final int SECTION_COUNT = 0x3C;

    // Offsets in a section's header.
    private static final int TYPE = 4;
    private static final int OFFSET = 0x18;
    private static final int SIZE = 0x20;
    private static final int STRINGS = 0x28;
    private static final int SECTION_BYTES = 0x40;

    // Offsets in a symbol, which begins with the place of its name.
    private static final int VALUE = 8;
    private static final int SYMBOL_BYTES = 24;

    private static final int ALL_SYMBOLS = 2;
    private static final int EXPORTED_SYMBOLS = 11;

    private final ByteBuffer bytes;

    ElfFile(byte[] content) {
        this.bytes = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The symbol's distance from where the library is loaded. It need not be exported. */
    long offsetOf(String name) throws IOException {
        return bytes.getLong(find(ALL_SYMBOLS, name) + VALUE);
    }

    /** Changes the content so that the dynamic linker no longer finds an exported symbol, by making it nameless. */
    void hide(String name) throws IOException {
        bytes.putInt(find(EXPORTED_SYMBOLS, name), 0);
    }

    private int find(int table, String name) throws IOException {
        for (int index = 0; index < bytes.getShort(SECTION_COUNT); index++) {
            int section = section(index);
            if (bytes.getInt(section + TYPE) != table) {
                continue;
            }
            int strings = bytes.getInt(section(bytes.getInt(section + STRINGS)) + OFFSET);
            int first = bytes.getInt(section + OFFSET);
            for (int symbol = first; symbol < first + bytes.getInt(section + SIZE); symbol += SYMBOL_BYTES) {
                if (hasText(strings + bytes.getInt(symbol), name)) {
                    return symbol;
                }
            }
        }
        throw new IOException("the library has no symbol " + name);
    }

    private int section(int index) {
        return bytes.getInt(SECTIONS) + index * SECTION_BYTES;
    }

    private boolean hasText(int start, String text) {
        for (int i = 0; i < text.length(); i++) {
            if (bytes.get(start + i) != text.charAt(i)) {
                return false;
            }
        }
        return bytes.get(start + text.length()) == 0;
    }
}
