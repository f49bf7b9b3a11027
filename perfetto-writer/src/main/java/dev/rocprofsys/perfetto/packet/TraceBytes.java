package dev.rocprofsys.perfetto.packet;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;

/** The bytes of a trace file, inflated where they are compressed, and refused if they inflate as no trace does. */
final class TraceBytes implements Closeable {
    /** Real traces shrink by a factor of ten or less, since their timestamps are noisy. */
    private static final int MAX_INFLATION = 100;

    private static final long ALWAYS_INFLATED_BYTES = 32 << 20;
    private static final int BUFFER_BYTES = 64 << 10;

    private final Path path;
    private final InputStream file;
    private long stored;
    private long inflated;

    /** Reads no more than {@code length} bytes of the file. */
    TraceBytes(Path path, long length) throws IOException {
        this.path = path;
        this.file = new FilterInputStream(new FileInputStream(path.toFile())) {
            @Override
            public int read(byte[] into, int offset, int wanted) throws IOException {
                int count = stored == length ? -1 : in.read(into, offset, (int) Math.min(wanted, length - stored));
                stored += Math.max(0, count);
                return count;
            }
        };
    }

    /** The file's packets. Call this once. */
    InputStream open() throws IOException {
        InputStream in = new BufferedInputStream(file, BUFFER_BYTES);
        return isGzip(in) ? limited(new GZIPInputStream(in, BUFFER_BYTES)) : in;
    }

    /** The packets inside a compressed one. */
    InputStream inflate(byte[] bytes, int offset, int length) throws IOException {
        InputStream in = new ByteArrayInputStream(bytes, offset, length);
        return limited(isGzip(in) ? new GZIPInputStream(in) : new InflaterInputStream(in));
    }

    /** How many bytes have been taken from the file. */
    long position() {
        return stored;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private InputStream limited(InputStream inflating) {
        return new FilterInputStream(inflating) {
            @Override
            public int read(byte[] into, int offset, int wanted) throws IOException {
                int count = in.read(into, offset, wanted);
                inflated += Math.max(0, count);
                if (inflated > ALWAYS_INFLATED_BYTES + MAX_INFLATION * stored) {
                    throw new IOException(path + " inflates to more than " + MAX_INFLATION
                            + " times its size, which no recorded trace does");
                }
                return count;
            }
        };
    }

    /** Perfetto takes gzip both for a whole file and in place of zlib. */
    private static boolean isGzip(InputStream in) throws IOException {
        in.mark(2);
        int magic = in.read() | in.read() << 8;
        in.reset();
        return magic == GZIPInputStream.GZIP_MAGIC;
    }
}
