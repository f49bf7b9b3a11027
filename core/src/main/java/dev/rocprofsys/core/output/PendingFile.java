package dev.rocprofsys.core.output;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.SplittableRandom;

/** A hidden file that gets its real name only when it is complete. Closing it sooner removes it. */
public final class PendingFile implements Closeable {
    private final Path wanted;
    private final Path hidden;

    public PendingFile(Path wanted) throws IOException {
        this.wanted = wanted;
        String unique = Long.toHexString(new SplittableRandom().nextLong());
        this.hidden = Files.createFile(wanted.resolveSibling(".rocprof-sys-" + unique + ".part"));
    }

    /** For the output of a command. Its folder is made if need be, and a link is written through. */
    public static PendingFile ofCommand(Path output) throws IOException {
        boolean exists = Files.exists(output);
        if (exists && !Files.isRegularFile(output)) {
            // The rename at the end would replace a device.
            throw new IOException(output + " is not a regular file");
        }
        Path folder = Objects.requireNonNull(output.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        PendingFile file = new PendingFile(exists ? output.toRealPath() : output);
        // This covers Ctrl-C, which closes nothing.
        file.hidden.toFile().deleteOnExit();
        return file;
    }

    /** Where to write. */
    public Path path() {
        return hidden;
    }

    /** Takes the wanted name, in place of any file that has it. */
    public void replace() throws IOException {
        Files.move(hidden, wanted, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Returns the name that it took, which gains {@code -1}, {@code -2} if the wanted one is in use. */
    public Path publish() throws IOException {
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
        Files.deleteIfExists(hidden);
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
