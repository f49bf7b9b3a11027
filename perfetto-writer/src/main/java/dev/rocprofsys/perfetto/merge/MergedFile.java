package dev.rocprofsys.perfetto.merge;

import dev.rocprofsys.core.output.PendingFile;
import dev.rocprofsys.perfetto.Compressor;
import dev.rocprofsys.perfetto.ProtoWriter;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The output of a merge, which appears only when it is complete, and never in place of another file. */
final class MergedFile implements Closeable {
    private final PendingFile file;
    private final OutputStream out;
    // Made only when needed: its direct buffers count against the limit of the program that the agent is in.
    private @Nullable Compressor compressor;

    MergedFile(Path wanted) throws IOException {
        this.file = new PendingFile(wanted);
        this.out = new FileOutputStream(file.path().toFile());
    }

    void append(ProtoWriter packets, boolean compress) throws IOException {
        if (compress && compressor == null) {
            compressor = new Compressor();
        }
        ProtoWriter bytes = compress && compressor != null ? compressor.compress(packets) : packets;
        out.write(bytes.bytes(), 0, bytes.size());
    }

    /** Returns the name that it took. */
    Path publish() throws IOException {
        out.close();
        return file.publish();
    }

    @Override
    public void close() throws IOException {
        if (compressor != null) {
            compressor.close();
        }
        try (file) {
            out.close();
        }
    }
}
