package dev.rocprofsys.agent.sampler;

import dev.rocprofsys.agent.internals.JdkInternals;
import dev.rocprofsys.core.output.ScratchFolder;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;

/** The file that async-profiler writes its chunks to. It has no name, so not even a kill leaves it behind. */
final class Spool implements Closeable {
    private static final int SIZE_OFFSET = 8;

    private final RandomAccessFile file;
    private final Path folder;
    private long position;

    private Spool(Path folder, long bytes) throws IOException {
        this.folder = folder;
        try (ScratchFolder scratch = new ScratchFolder(folder, "samples.jfr", bytes)) {
            file = new RandomAccessFile(scratch.file(), "rw");
        }
    }

    /** Takes the first of the folders that has room for that many bytes. */
    static Spool open(List<Path> folders, long bytes) throws IOException {
        StringJoiner failures = new StringJoiner("; ", "async-profiler cannot write to ", "");
        for (Path folder : folders) {
            try {
                return new Spool(folder, bytes);
            } catch (IOException e) {
                failures.add(folder + " (" + e.getMessage() + ")");
            }
        }
        throw new IOException(failures.toString());
    }

    Path folder() {
        return folder;
    }

    /** Opens the file again, from within this process. */
    String path() throws IOException {
        return "/proc/self/fd/" + JdkInternals.numberOf(file.getFD());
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
        if (left < JfrChunk.HEADER_BYTES) {
            return 0;
        }
        file.seek(position + SIZE_OFFSET);
        long size = file.readLong();
        return size <= left ? Math.toIntExact(size) : 0;
    }

    byte[] take(int size) throws IOException {
        file.seek(position);
        skip(size);
        byte[] chunk = new byte[size];
        file.readFully(chunk);
        return chunk;
    }

    void skip(int size) {
        position += size;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
