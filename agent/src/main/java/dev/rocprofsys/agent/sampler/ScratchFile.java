package dev.rocprofsys.agent.sampler;

import dev.rocprofsys.core.output.ProcFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** {@link Files#createTempFile} would start the security providers, which are the application's to set up. */
final class ScratchFile {
    private ScratchFile() {}

    /** The caller deletes it, unless the program ends first. */
    static Path create(Path folder, String extension) throws IOException {
        Path file = folder.resolve(".rocprof-sys-" + ProcFiles.pid() + "-" + System.nanoTime() + extension);
        file.toFile().deleteOnExit();
        return Files.createFile(
                file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    }
}
