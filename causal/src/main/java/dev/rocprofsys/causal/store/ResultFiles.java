package dev.rocprofsys.causal.store;

import static dev.rocprofsys.core.settings.Settings.CAUSAL;

import dev.rocprofsys.core.output.OutputFiles;
import dev.rocprofsys.core.output.Program;
import dev.rocprofsys.core.settings.Configuration;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The names of the files that runs share.
 *
 * @param base their path without an extension
 */
public record ResultFiles(Path base) {
    /** A JVM that a launcher has started writes to the launcher's folder. */
    public static ResultFiles of(Configuration configuration, Program program, @Nullable Path rootFolder) {
        String given = configuration.get(CAUSAL.file).replaceFirst("\\.(coz|json)$", "");
        String name = given.isEmpty() || given.endsWith("/") ? given + CAUSAL.file.defaultValue() : given;
        return new ResultFiles(OutputFiles.shared(configuration, program, rootFolder, "causal", name));
    }

    public Path coz() {
        return Path.of(base + ".coz");
    }

    public Path json() {
        return Path.of(base + ".json");
    }

    /** The ranking, and the predictions behind it. */
    public Path text() {
        return Path.of(base + ".txt");
    }
}
