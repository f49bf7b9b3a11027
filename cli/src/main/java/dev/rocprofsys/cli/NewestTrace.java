package dev.rocprofsys.cli;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the trace that a user means when naming none, or only a folder. */
final class NewestTrace extends SimpleFileVisitor<Path> {
    /** Reaches {@code module/target/output/time/prefix/trace}, and bounds a search that starts in a home folder. */
    private static final int MAX_DEPTH = 6;

    private final Path root;
    private @Nullable Path newest;
    private FileTime newestTime = FileTime.fromMillis(Long.MIN_VALUE);

    private NewestTrace(Path root) {
        this.root = root;
    }

    /** The file that was given, or the newest trace under the folder that was, or else under the working folder. */
    static Path orGiven(@Nullable Path given) throws IOException {
        Path path = given == null ? Path.of("") : given;
        if (!Files.isDirectory(path)) {
            return path;
        }
        Path root = path.toRealPath();
        NewestTrace search = new NewestTrace(root);
        Files.walkFileTree(root, Set.of(), MAX_DEPTH, search);
        if (search.newest == null) {
            throw new IOException("No perfetto-trace*.proto or merged*.proto under " + root);
        }
        return path.resolve(root.relativize(search.newest));
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
        return !folder.equals(root) && name(folder).startsWith(".")
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        String name = name(file);
        boolean merged = name.contains("merged");
        if (attributes.isRegularFile()
                && attributes.size() > 0
                && (name.endsWith(".proto") || name.endsWith(".proto.gz"))
                && (merged || name.contains("perfetto-trace"))) {
            // A merged trace can have the same time as the last of its parts.
            int order = attributes.lastModifiedTime().compareTo(newestTime);
            if (order > 0 || (order == 0 && merged)) {
                newest = file;
                newestTime = attributes.lastModifiedTime();
            }
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
        return FileVisitResult.CONTINUE;
    }

    private static String name(Path path) {
        return String.valueOf(path.getFileName());
    }
}
