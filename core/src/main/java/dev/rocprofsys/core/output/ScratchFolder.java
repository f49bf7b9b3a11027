package dev.rocprofsys.core.output;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/**
 * A private folder for one file that is needed only until it is open or loaded.
 *
 * <p>The JDK's temporary files would start its security providers, and a file channel its network library. Both read
 * system properties once, which the application may be about to set.
 */
public final class ScratchFolder implements AutoCloseable {
    private final File folder;
    private final File file;

    /** @throws IOException also if {@code bytes} would fill the disk, which the application may need */
    public ScratchFolder(Path parent, String fileName, long bytes) throws IOException {
        Path path = parent.resolve(".rocprof-sys-" + ProcFiles.pid() + "-" + System.nanoTime());
        folder = path.toAbsolutePath().toFile();
        file = new File(folder, fileName);
        if (!parent.toFile().canWrite()) {
            throw new IOException("it cannot be written");
        } else if (parent.toFile().getUsableSpace() < 2 * bytes) {
            throw new IOException("its disk is nearly full");
        }
        Files.createDirectory(path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        boolean registered = false;
        try {
            folder.deleteOnExit();
            file.deleteOnExit();
            registered = true;
        } catch (IllegalStateException | LinkageError e) {
            throw new IOException("the JVM is exiting", e);
        } finally {
            if (!registered) {
                close();
            }
        }
    }

    /** The folders to try in turn, for when the first is read-only, full or mounted noexec. */
    public static List<Path> parents(Path preferred) {
        return List.of(Path.of(System.getProperty("java.io.tmpdir")), preferred, Path.of("/dev/shm"));
    }

    public File file() {
        return file;
    }

    public File write(byte[] content) throws IOException {
        try (OutputStream out = new FileOutputStream(file)) {
            out.write(content);
        }
        return file;
    }

    @Override
    public void close() {
        file.delete();
        folder.delete();
    }
}
