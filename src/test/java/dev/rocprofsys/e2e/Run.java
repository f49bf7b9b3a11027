package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.rocprofsys.perfetto.testing.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What a child JVM left behind. */
record Run(long pid, int exitCode, String stdout, String stderr, Path directory) {
    private static final String PREFIX = "[rocprof-sys]";

    /** Requires exit code 0, and that only the agent wrote to stderr. */
    Run succeeded() {
        assertThat(otherStderr()).isEmpty();
        assertThat(exitCode).as(stderr).isZero();
        return this;
    }

    /** Requires that, but for the agent's messages, the program did just what it did in the other run. */
    Run behavedLike(Run other) {
        assertThat(otherStderr()).isEqualTo(other.otherStderr());
        assertThat(stdout).isEqualTo(other.stdout);
        assertThat(exitCode).isEqualTo(other.exitCode);
        return this;
    }

    /** The agent's lines on stderr. */
    List<String> messages() {
        return stderr.lines().filter(line -> line.startsWith(PREFIX)).toList();
    }

    List<String> otherStderr() {
        return stderr.lines().filter(line -> !line.startsWith(PREFIX)).toList();
    }

    /** Relative to the working folder. */
    List<String> files() throws IOException {
        try (Stream<Path> all = Files.walk(directory)) {
            return all.filter(Files::isRegularFile)
                    .map(file -> directory.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }

    Path traceFile() throws IOException {
        return onlyFile(".*\\.proto");
    }

    Trace trace() throws IOException {
        return Trace.load(traceFile());
    }

    JsonObject metadata() throws IOException {
        return JsonParser.parseString(Files.readString(onlyFile(".*metadata[^/]*\\.json")))
                .getAsJsonObject()
                .getAsJsonObject("rocprofiler-systems")
                .getAsJsonObject("metadata");
    }

    /** The value in force, by the metadata file. */
    String setting(String name) throws IOException {
        return metadata()
                .getAsJsonObject("settings")
                .getAsJsonObject("ROCPROFSYS_" + name)
                .get("value")
                .getAsString();
    }

    private Path onlyFile(String pattern) throws IOException {
        List<String> matches =
                files().stream().filter(file -> file.matches(pattern)).toList();
        assertThat(matches)
                .as("%s among %s after:%n%s", pattern, files(), stderr)
                .hasSize(1);
        return directory.resolve(matches.get(0));
    }
}
