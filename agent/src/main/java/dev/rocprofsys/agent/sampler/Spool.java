package dev.rocprofsys.agent.sampler;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import jdk.internal.access.SharedSecrets;

/** The file that async-profiler writes its chunks to. It has no name, so not even a kill leaves it behind. */
final class Spool implements Closeable {
    private static final int HEADER_BYTES = 68;
    private static final int SIZE_OFFSET = 8;

    private final RandomAccessFile file;
    private long position;

    Spool(Path folder) throws IOException {
        Path path = ScratchFile.create(folder, ".jfr");
        try {
            file = new RandomAccessFile(path.toFile(), "r");
        } finally {
            Files.delete(path);
        }
    }

    /** Opens the file again, from within this process. */
    String path() throws IOException {
        return "/proc/self/fd/" + SharedSecrets.getJavaIOFileDescriptorAccess().get(file.getFD());
    }

    /** How much has been taken since the last {@link #rewind}. */
    long position() {
        return position;
    }

    /** For when the profiler starts the file afresh. */
    void rewind() {
        position = 0;
    }

    /** The size of the next chunk, or 0 if there is none. One that is unfinished claims more than the file has. */
    int nextSize() throws IOException {
        long left = file.length() - position;
        if (left < HEADER_BYTES) {
            return 0;
        }
        file.seek(position + SIZE_OFFSET);
        long size = file.readLong();
        return size <= left ? Math.toIntExact(size) : 0;
    }

    ByteBuffer take(int size) throws IOException {
        file.seek(position);
        skip(size);
        byte[] chunk = new byte[size];
        file.readFully(chunk);
        return ByteBuffer.wrap(chunk);
    }

    void skip(int size) {
        position += size;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
