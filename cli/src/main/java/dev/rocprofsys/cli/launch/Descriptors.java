package dev.rocprofsys.cli.launch;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/**
 * The file descriptors above 2 that the launcher was given for its command, as by {@code 3>log}, {@code <(...)}, make or
 * MPICH. If the command lacked them, their numbers would name the files that its JVM opens first.
 */
public final class Descriptors {
    private static final int FIRST_EXTRA = 3;

    private static Set<Integer> inherited = Set.of();

    private Descriptors() {}

    /** Must be called first, while the JVM has opened only its own files and the jar. */
    public static void noteInherited() {
        Set<Integer> found = open();
        found.removeIf(descriptor -> !isInherited(descriptor));
        inherited = found;
    }

    static boolean anyInherited() {
        return !inherited.isEmpty();
    }

    /** Those that the launcher has opened for itself. */
    static Set<Integer> own() {
        Set<Integer> own = open();
        own.removeAll(inherited);
        return own;
    }

    private static Set<Integer> open() {
        Set<Integer> open = new HashSet<>();
        for (String name : Objects.requireNonNullElse(new File("/proc/self/fd").list(), new String[0])) {
            if (Integer.parseInt(name) >= FIRST_EXTRA) {
                open.add(Integer.valueOf(name));
            }
        }
        return open;
    }

    private static boolean isInherited(int descriptor) {
        try {
            Path link = Path.of("/proc/self/fd/" + descriptor);
            return Files.exists(link)
                    && !Files.isSameFile(link, Path.of(System.getProperty("java.home"), "lib", "modules"))
                    && !Files.isSameFile(link, Path.of(System.getProperty("java.class.path")));
        } catch (IOException unusualLayout) {
            // Passing on one too many does no harm.
            return true;
        }
    }
}
