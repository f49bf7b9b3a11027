package dev.rocprofsys.core.children;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocprofsys.core.output.OutputFiles;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.UUID;

/**
 * Second names for files that a child may be unable to spell. A JVM without a locale, as after {@code env -i}, opens
 * only ASCII paths, and aborts if its agent has another. The names outlast the run, because a script may too.
 */
public final class PlainPaths {
    private PlainPaths() {}

    /** Copies the jar if its path is not ASCII or has an {@code =}, which ends an agent's path. The JVM would resolve a link. */
    public static Path ofJar(Path jar) throws IOException {
        if (isAscii(jar) && !jar.toString().contains("=")) {
            return jar;
        }
        Path copy = alias(
                jar + " " + Files.size(jar) + " "
                        + Files.getLastModifiedTime(jar).toMillis(),
                ".jar");
        if (!Files.exists(copy)) {
            Path draft = Files.copy(jar, copy.resolveSibling(copy.getFileName() + "." + System.nanoTime()));
            Files.move(draft, copy, StandardCopyOption.ATOMIC_MOVE);
        }
        return copy;
    }

    /** The same file, by way of a link to its folder if need be. */
    public static Path viaFolder(Path file) throws IOException {
        if (isAscii(file)) {
            return file;
        }
        Path folder = Objects.requireNonNull(file.getParent());
        Path link = alias(folder.toString(), "");
        try {
            Files.createSymbolicLink(link, folder);
        } catch (FileAlreadyExistsException fromAnEarlierRun) {
            // The link's name is a hash of the folder, so the link already points there.
        }
        return link.resolve(file.getFileName());
    }

    private static Path alias(String identity, String extension) throws IOException {
        String user = Integer.toHexString(System.getProperty("user.name").hashCode());
        Path folder = Path.of(System.getProperty("java.io.tmpdir"), "rocprof-sys-" + user)
                .toAbsolutePath();
        Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        if (Files.isSymbolicLink(folder) || !OutputFiles.isPrivate(folder) || !isAscii(folder.toRealPath())) {
            throw new IOException(folder + " must be this user's alone, and have an ASCII path");
        }
        return folder.toRealPath().resolve(UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)) + extension);
    }

    private static boolean isAscii(Path path) {
        return US_ASCII.newEncoder().canEncode(path.toString());
    }
}
