package dev.rocprofsys.cli;

import dev.rocprofsys.core.output.PendingFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** The file that {@code --html} names. */
final class PageFile {
    private PageFile() {}

    static void refuseIfTrace(CommandLine command, @Nullable Path page, Path trace) throws IOException {
        if (page != null) {
            FileChecks.refuseTraceName(command, "--html", page);
            if (Files.exists(page) && Files.isSameFile(page, trace)) {
                throw new ParameterException(command, "--html takes the page's name, and " + page + " is a trace's");
            }
        }
    }

    /** A name that was cut may end in half a character, which {@code Files.writeString} would refuse. */
    static void write(Path page, String html) throws IOException {
        byte[] bytes = html.getBytes(StandardCharsets.UTF_8);
        if (Files.exists(page) && !Files.isRegularFile(page)) {
            // A pipe or a device can only be written directly.
            Files.write(page, bytes);
            return;
        }
        try (PendingFile file = PendingFile.ofCommand(page)) {
            Files.write(file.path(), bytes);
            file.replace();
        }
    }
}
