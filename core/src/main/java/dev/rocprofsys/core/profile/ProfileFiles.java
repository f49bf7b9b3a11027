package dev.rocprofsys.core.profile;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.output.OutputFiles;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes each report to the files that the settings ask for. One that fails is reported, and stops no other. */
final class ProfileFiles {
    private interface Content {
        void writeTo(Writer out) throws IOException;
    }

    private final Configuration configuration;
    private final OutputFiles files;
    private final Losses losses;
    private final long pid;
    private final List<Path> written = new ArrayList<>();

    ProfileFiles(Configuration configuration, OutputFiles files, Losses losses, long pid) {
        this.configuration = configuration;
        this.files = files;
        this.losses = losses;
        this.pid = pid;
    }

    void write(ComponentReport report) {
        if (report.lines.isEmpty() || !configuration.get(Settings.FILE_OUTPUT)) {
            return;
        }
        String id = report.component.id();
        if (configuration.get(Settings.TEXT_OUTPUT)) {
            write("text", id, ".txt", new TextTable(report, configuration)::write);
        }
        if (configuration.get(Settings.JSON_OUTPUT) || configuration.get(Settings.TREE_OUTPUT)) {
            write("json", id, ".json", out -> new JsonProfile(report, configuration, pid, out).write());
        }
    }

    List<Path> written() {
        return written;
    }

    private void write(String format, String id, String extension, Content content) {
        try {
            Path file = files.createAnother(id + extension);
            // Files.newBufferedWriter would fail on an interrupt, and on a name with half a surrogate pair.
            try (Writer out = new BufferedWriter(
                    new OutputStreamWriter(new FileOutputStream(file.toFile()), StandardCharsets.UTF_8))) {
                content.writeTo(out);
            } catch (IOException e) {
                file.toFile().delete();
                throw new IOException("cannot write " + file + ": " + e.getMessage(), e);
            }
            files.list(format, id, file);
            written.add(file);
        } catch (IOException e) {
            losses.disable("the profile", String.valueOf(e.getMessage()));
        }
    }
}
