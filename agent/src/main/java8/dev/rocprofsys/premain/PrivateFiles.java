package dev.rocprofsys.premain;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The agent's classes and resources, which share one uncompressed entry of the jar. As entries of their own, the JVM
 * would index them at each start, at 3 ms for 1,000, and inflating one would make JDK 17 ignore a {@code System.gc}.
 *
 * <p>The entry opens with a hash table of offsets, probed linearly. At each offset are the lengths of a name and of a
 * file, and then the two.
 */
final class PrivateFiles {
    private static final int SLOTS = 1 << 13;

    private final ZipFile jar;
    private final ZipEntry entry;
    private final byte[] table = new byte[SLOTS * Integer.BYTES];

    PrivateFiles(File file) throws IOException {
        jar = new ZipFile(file);
        entry = jar.getEntry("dev/rocprofsys/premain/private.bin");
        try (DataInputStream in = openAt(0)) {
            in.readFully(table);
        }
    }

    /** Returns null if there is no such file. */
    byte[] read(String name) throws IOException {
        for (int slot = name.hashCode(); ; slot++) {
            int offset = intAt(table, (slot & (SLOTS - 1)) * Integer.BYTES);
            if (offset == 0) {
                return null;
            }
            try (DataInputStream in = openAt(offset)) {
                byte[] lengths = next(in, 2 * Integer.BYTES);
                if (name.equals(new String(next(in, intAt(lengths, 0)), StandardCharsets.ISO_8859_1))) {
                    return next(in, intAt(lengths, Integer.BYTES));
                }
            }
        }
    }

    private DataInputStream openAt(int offset) throws IOException {
        DataInputStream in = new DataInputStream(jar.getInputStream(entry));
        in.skipBytes(offset);
        return in;
    }

    private static byte[] next(DataInputStream in, int count) throws IOException {
        byte[] bytes = new byte[count];
        in.readFully(bytes);
        return bytes;
    }

    private static int intAt(byte[] bytes, int at) {
        return bytes[at] << 24 | (bytes[at + 1] & 0xFF) << 16 | (bytes[at + 2] & 0xFF) << 8 | (bytes[at + 3] & 0xFF);
    }
}
