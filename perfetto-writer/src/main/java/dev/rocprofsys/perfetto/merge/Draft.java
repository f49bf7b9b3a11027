package dev.rocprofsys.perfetto.merge;

import dev.rocprofsys.perfetto.Compressor;
import dev.rocprofsys.perfetto.ProtoWriter;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A hidden file that gets its real name only when it is complete, and never another file's. */
final class Draft implements Closeable {
    private final Path wanted;
    private final Path hidden;
    private final OutputStream out;
    private @Nullable Compressor compressor;

    Draft(Path wanted) throws IOException {
        this.wanted = wanted;
        String unique = Long.toHexString(new SplittableRandom().nextLong());
        this.hidden = Files.createFile(wanted.resolveSibling("." + wanted.getFileName() + "." + unique + ".part"));
        this.out = new FileOutputStream(hidden.toFile());
    }

    void append(ProtoWriter packets, boolean compress) throws IOException {
        ProtoWriter bytes = compress ? compressor().compress(packets) : packets;
        out.write(bytes.bytes(), 0, bytes.size());
    }

    /** Returns the name that it took, which gains {@code -1}, {@code -2} if the wanted one is in use. */
    Path publish() throws IOException {
        out.close();
        String name = wanted.getFileName().toString();
        int end = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
        Path target = wanted;
        for (int copy = 1; !claim(target); copy++) {
            target = wanted.resolveSibling(name.substring(0, end) + "-" + copy + name.substring(end));
        }
        return target;
    }

    @Override
    public void close() throws IOException {
        if (compressor != null) {
            compressor.close();
        }
        try (out) {
            Files.deleteIfExists(hidden);
        }
    }

    private Compressor compressor() {
        compressor = compressor != null ? compressor : new Compressor();
        return compressor;
    }

    private boolean claim(Path target) throws IOException {
        try {
            try {
                // A rename would replace what another process has just put there.
                Files.createLink(target, hidden);
            } catch (IOException | UnsupportedOperationException takenOrNoLinks) {
                Files.move(hidden, target);
            }
            return true;
        } catch (FileAlreadyExistsException taken) {
            return false;
        }
    }
}
