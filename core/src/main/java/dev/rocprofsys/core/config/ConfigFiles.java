package dev.rocprofsys.core.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocprofsys.core.output.PathKeys;
import dev.rocprofsys.core.settings.Assignment;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads config files, and those that they include. A file or line that cannot be read is a fault, and is left out. */
final class ConfigFiles {
    static final int MAX_BYTES = 1 << 20;

    /** Includes that fan out have no cycle, and yet would take for ever. */
    private static final int MAX_FILES = 64;

    private final List<Assignment> assignments = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();
    private final List<Path> reading = new ArrayList<>();
    private final List<Assignment> given;
    private final Variables variables;
    private int count;

    /** The {@code given} settings outrank the files, and are here only for keys in the files' names. */
    ConfigFiles(List<Assignment> given, Map<String, String> environment) {
        this.given = given;
        this.variables = new Variables(environment);
    }

    List<Assignment> assignments() {
        return assignments;
    }

    List<String> faults() {
        return faults;
    }

    Variables variables() {
        return variables;
    }

    /** Takes one setting of a file, in the order of the lines. */
    void add(Assignment assignment) {
        if (assignment.name().equals(Settings.CONFIG_FILE.name())) {
            readAll(assignment);
        } else {
            assignments.add(assignment);
        }
    }

    void addFault(String place, @Nullable String reason) {
        faults.add(place + ": " + reason);
    }

    void readAll(Assignment list) {
        for (StringTokenizer names = new StringTokenizer(list.value(), ":;"); names.hasMoreTokens(); ) {
            String name = names.nextToken().strip();
            if (!name.isEmpty()) {
                read(name.contains("%") || name.contains("$") ? expandKeys(name) : name, list.source());
            }
        }
    }

    void read(String name, String source) {
        if (++count > MAX_FILES + 1) {
            return;
        }
        try {
            Path file = locate(name);
            refuseEndlessIncludes(file);
            String text = textOf(file);
            reading.add(file);
            parse(file.toString(), text);
            reading.remove(reading.size() - 1);
        } catch (IOException | InvalidPathException e) {
            addFault("Cannot use the config file " + name + " (from " + source + ")", e.getMessage());
        }
    }

    private String expandKeys(String name) {
        return PathKeys.expandNow(name, new Configuration(given));
    }

    /** An include is beside the file that names it, or else in the working folder, where the native tool looks. */
    private Path locate(String name) throws IOException {
        Path file = Path.of(name.startsWith("~/") ? variables.home() + name.substring(1) : name);
        Path beside = reading.isEmpty() ? file : reading.get(reading.size() - 1).resolveSibling(file);
        if (!Files.exists(beside) && !Files.exists(file)) {
            throw new IOException("there is no such file");
        }
        return Files.exists(beside) ? beside : file;
    }

    private void refuseEndlessIncludes(Path file) throws IOException {
        for (int i = 0; i < reading.size(); i++) {
            if (Files.isSameFile(reading.get(i), file)) {
                throw new IOException("the includes form a cycle: "
                        + reading.stream().skip(i).map(path -> path + " -> ").collect(Collectors.joining()) + file);
            }
        }
        if (count > MAX_FILES) {
            throw new IOException("at most " + MAX_FILES + " config files are read");
        }
    }

    private void parse(String file, String text) {
        String name = file.toLowerCase(Locale.ROOT);
        if (name.endsWith(".json") || text.stripLeading().startsWith("{")) {
            new JsonConfig(file, text, this).read();
        } else if (name.endsWith(".xml")) {
            addFault(file, "a config file is text or JSON, not XML");
        } else {
            new TextConfig(file, this).read(text);
        }
    }

    private static String textOf(Path file) throws IOException {
        try (InputStream in = new FileInputStream(file.toFile())) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new IOException("it is over 1 MB");
            }
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new IOException("it is not UTF-8 text", e);
        }
    }
}
