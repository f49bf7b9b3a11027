package dev.rocprofsys.core.output;

import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Names the files of one recording as the native tool does, and makes sure early that they can be written. */
public final class OutputFiles {
    private final LaunchTime launchTime;
    private final String prefix;
    private final String traceName;
    private final String id;
    private final Map<String, Map<String, Path>> listed = new LinkedHashMap<>();
    private String suffix;

    private OutputFiles(Configuration configuration, Program program, @Nullable Path rootFolder) {
        launchTime = LaunchTime.inDefaultZone(program.launchMillis());
        PathKeys keys = new PathKeys(program, configuration, launchTime);
        Path folder =
                Path.of(keys.expand(configuration.get(Settings.OUTPUT_PATH))).toAbsolutePath();
        if (configuration.get(Settings.TIME_OUTPUT)) {
            folder = Path.of(folder.toString(), keys.expand("%launch_time%"));
        }
        String start = keys.expand(configuration.get(Settings.OUTPUT_PREFIX));
        String name = keys.expand(configuration.get(Settings.PERFETTO_FILE));
        if (rootFolder != null) {
            folder = rootFolder;
            start = start.substring(start.lastIndexOf('/') + 1);
            name = name.substring(name.lastIndexOf('/') + 1);
        }
        prefix = folder + "/" + withSeparator(start);
        traceName =
                name.contains("/") ? name : prefix + (name.isEmpty() ? Settings.PERFETTO_FILE.defaultValue() : name);
        id = configuration.get(Settings.USE_PID) ? "-" + program.fileId() : "";
        suffix = id;
    }

    /**
     * Creates the files, empty, under names that no other recording has.
     *
     * @throws IOException with a message for the user
     */
    public static OutputFiles create(Configuration configuration, Program program) throws IOException {
        return create(configuration, program, null);
    }

    /** A descendant of a traced JVM writes to the root's folder, whatever its own tag, start time and working folder. */
    public static OutputFiles create(Configuration configuration, Program program, @Nullable Path rootFolder)
            throws IOException {
        try {
            OutputFiles files = new OutputFiles(configuration, program, rootFolder);
            if (files.trace().normalize().equals(files.metadata().normalize())) {
                throw new IOException(
                        Settings.PERFETTO_FILE.variable() + " names the metadata file, " + files.metadata());
            }
            for (int copy = 1; !files.claim(configuration); copy++) {
                files.suffix = files.id + "-" + copy;
            }
            return files;
        } catch (InvalidPathException e) {
            throw new IOException("cannot write to " + e.getInput() + ": " + e.getReason(), e);
        }
    }

    /** The folder that a trace of the program would be in. */
    public static Path traceFolder(Configuration configuration, Program program) throws IOException {
        try {
            Path trace = new OutputFiles(configuration, program, null).trace();
            return Objects.requireNonNull(trace.getParent());
        } catch (InvalidPathException e) {
            throw new IOException("cannot write to " + e.getInput() + ": " + e.getReason(), e);
        }
    }

    /** Whether no other user can put code into the folder. */
    public static boolean isPrivate(Path folder) throws IOException {
        PosixFileAttributes attributes = Files.readAttributes(folder, PosixFileAttributes.class);
        return attributes.owner().getName().equals(System.getProperty("user.name"))
                && !attributes.permissions().contains(PosixFilePermission.GROUP_WRITE)
                && !attributes.permissions().contains(PosixFilePermission.OTHERS_WRITE);
    }

    /** Names a file in a subfolder that runs add to, and so without a pid. A name with a folder in it stands alone. */
    public static Path shared(
            Configuration configuration, Program program, @Nullable Path rootFolder, String subfolder, String name) {
        OutputFiles files = new OutputFiles(configuration, program, rootFolder);
        String expanded = new PathKeys(program, configuration, files.launchTime).expand(name);
        int cut = files.prefix.lastIndexOf('/') + 1;
        return expanded.contains("/")
                ? Path.of(expanded).toAbsolutePath()
                : Path.of(files.prefix.substring(0, cut), subfolder, files.prefix.substring(cut) + expanded);
    }

    public Path trace() {
        return withSuffix(traceName);
    }

    public Path metadata() {
        return withSuffix(prefix + "metadata.json");
    }

    public Path rocpd() {
        return withSuffix(prefix + "rocpd.db");
    }

    /** Creates one more file of this recording, empty, under a name that nothing else has. */
    public Path createAnother(String name) throws IOException {
        Path file = withSuffix(prefix + name);
        for (int copy = 1; !createNew(file); copy++) {
            file = withSuffix(prefix + name, suffix + "-" + copy);
        }
        return file;
    }

    /** Names a finished file in the metadata's {@code output}. For the drain only. */
    public void list(String format, String key, Path file) {
        listed.computeIfAbsent(format, any -> new LinkedHashMap<>()).put(key, file);
    }

    /** By format, then by key. */
    Map<String, Map<String, Path>> listed() {
        return listed;
    }

    LaunchTime launchTime() {
        return launchTime;
    }

    private boolean claim(Configuration configuration) throws IOException {
        // The database is not created until the end, but its name goes with the metadata's.
        if (configuration.get(Settings.USE_ROCPD) && Files.exists(rocpd())) {
            return false;
        }
        boolean withTrace = configuration.get(Settings.TRACE);
        if (withTrace && !createNew(trace())) {
            return false;
        }
        boolean claimed = false;
        try {
            claimed = createNew(metadata());
            return claimed;
        } finally {
            if (withTrace && !claimed) {
                Files.delete(trace());
            }
        }
    }

    private Path withSuffix(String name) {
        return withSuffix(name, suffix);
    }

    private static Path withSuffix(String name, String suffix) {
        int dot = name.lastIndexOf('.');
        int end = dot > name.lastIndexOf('/') + 1 ? dot : name.length();
        return Path.of(name.substring(0, end) + suffix + name.substring(end)).toAbsolutePath();
    }

    /** Creates its folder too. Returns false if the file exists, and throws a message for the user. */
    public static boolean createNew(Path file) throws IOException {
        try {
            Path folder = Objects.requireNonNull(file.getParent());
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            return file.toFile().createNewFile();
        } catch (IOException e) {
            throw new IOException("cannot write " + file + ": " + reason(e), e);
        }
    }

    private static String reason(IOException failure) {
        if (failure instanceof FileAlreadyExistsException) {
            return failure.getMessage() + " is not a folder";
        }
        return failure instanceof AccessDeniedException
                ? "permission denied for " + failure.getMessage()
                : String.valueOf(failure.getMessage());
    }

    private static String withSeparator(String prefix) {
        return !prefix.isEmpty() && Character.isLetterOrDigit(prefix.charAt(prefix.length() - 1))
                ? prefix + "-"
                : prefix;
    }
}
