package dev.rocprofsys.core.output;

import dev.rocprofsys.core.Privileged;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Linux's facts about this process. Elsewhere, and in a sandbox without them, each is absent. */
public final class ProcFiles {
    private ProcFiles() {}

    /** The text of a file, or an empty one. */
    public static String read(String path) {
        // Unlike a channel, a stream works on an interrupted thread.
        try (InputStream in = new FileInputStream(path)) {
            // Most files are one line, and are read for each thread. readAllBytes would allocate 8 KB for each.
            byte[] bytes = new byte[64];
            int length = in.readNBytes(bytes, 0, bytes.length);
            while (length == bytes.length) {
                bytes = Arrays.copyOf(bytes, 4 * length);
                length += in.readNBytes(bytes, length, bytes.length - length);
            }
            return new String(bytes, 0, length, StandardCharsets.UTF_8);
        } catch (IOException absent) {
            return "";
        }
    }

    /** The fields of a {@code stat} file from the third on, which is the state. */
    public static List<String> statFields(String path) {
        String stat = read(path);
        // The second field is the name, which may hold blanks and parentheses.
        return stat.isEmpty()
                ? List.of()
                : List.of(stat.substring(stat.lastIndexOf(')') + 2).split(" "));
    }

    /** The kernel's id of this process, or 0. {@link ProcessHandle} would load an executor and a dozen lambdas. */
    public static long pid() {
        return lastPartOfLink("/proc/self");
    }

    /** The kernel's id of this thread, or 0. */
    public static long tid() {
        // The caller may be a thread that a security manager allows nothing, such as a worker of the common pool.
        return new Privileged<Long>() {
            @Override
            public Long run() {
                return lastPartOfLink("/proc/thread-self");
            }
        }.call();
    }

    private static long lastPartOfLink(String link) {
        try {
            String target = Files.readSymbolicLink(Path.of(link)).toString();
            return Long.parseLong(target.substring(target.lastIndexOf('/') + 1));
        } catch (IOException absent) {
            return 0;
        }
    }
}
