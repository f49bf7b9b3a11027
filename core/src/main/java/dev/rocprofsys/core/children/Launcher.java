package dev.rocprofsys.core.children;

import dev.rocprofsys.core.settings.Environment;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What kind of program a command starts, by the {@code release} file that every Java runtime has. */
public enum Launcher {
    JAVA,

    /** Older than 17, built without the module that agents need, or writing a class archive. The last two abort. */
    UNTRACEABLE_JAVA,

    /** Anything else, which may start JVMs in its turn. */
    OTHER;

    private static final int OLDEST_VERSION = 17;

    private static final Pattern ARCHIVING = Pattern.compile(
            "-Xshare:dump|-XX:(ArchiveClassesAtExit=|.AutoCreateSharedArchive|AOTMode=(record|create)|AOTCacheOutput=)");

    public static Launcher of(String[] command, @Nullable String workingFolder) {
        for (String word : command) {
            if (ARCHIVING.matcher(word).find()) {
                return UNTRACEABLE_JAVA;
            }
        }
        String program = command[0];
        File file = new File(program).getName().equals("java") ? find(program, workingFolder) : null;
        if (file == null) {
            return OTHER;
        }
        Properties release = new Properties();
        try (InputStream in = Files.newInputStream(file.toPath().toRealPath().resolveSibling("../release"))) {
            release.load(in);
        } catch (IOException | IllegalArgumentException notARuntime) {
            return OTHER;
        }
        String version = release.getProperty("JAVA_VERSION", "").replaceFirst("\"?(\\d{1,4}).*|.*", "0$1");
        boolean takesAgents = !release.containsKey("MODULES")
                || release.getProperty("MODULES").contains("java.instrument");
        return takesAgents && Integer.parseInt(version) >= OLDEST_VERSION ? JAVA : UNTRACEABLE_JAVA;
    }

    /** As the JDK does it: a bare name is looked up in the parent's PATH, not the child's. */
    private static @Nullable File find(String program, @Nullable String workingFolder) {
        Path base = Path.of(workingFolder == null ? "" : workingFolder);
        String folders =
                program.contains(File.separator) ? "" : Environment.variables().getOrDefault("PATH", "");
        for (String folder : folders.split(File.pathSeparator, -1)) {
            File file = base.resolve(folder).resolve(program).toFile();
            if (file.isFile() && file.canExecute()) {
                return file;
            }
        }
        return null;
    }
}
