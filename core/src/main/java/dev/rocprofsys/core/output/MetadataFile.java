package dev.rocprofsys.core.output;

import com.google.gson.stream.JsonWriter;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.secrets.Secrets;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Setting;
import dev.rocprofsys.core.settings.Settings;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Describes a run, in the native tool's layout. It is written at the start, in case of a kill, and at the end. */
public final class MetadataFile {
    private static final List<String> JVM_PROPERTIES =
            List.of("java.version", "java.vm.name", "java.vendor", "os.name", "os.version", "os.arch");

    private static final String INDENT = "  ";
    private static final int DEPTH_OF_SECTIONS = 3;

    private final Configuration configuration;
    private final Program program;
    private final OutputFiles files;
    private final Losses losses;
    private final Map<String, Object> sections = new ConcurrentHashMap<>();
    private volatile @Nullable String settings;

    public MetadataFile(Configuration configuration, Program program, OutputFiles files, Losses losses) {
        this.configuration = configuration;
        this.program = program;
        this.files = files;
        this.losses = losses;
    }

    public void put(String key, Object value) {
        sections.put(key, value);
    }

    public void write() throws IOException {
        StringWriter text = new StringWriter();
        JsonWriter json = new JsonWriter(text);
        json.setIndent(INDENT);
        json.beginObject()
                .name("rocprofiler-systems")
                .beginObject()
                .name("metadata")
                .beginObject();
        writeInfo(json.name("info"));
        json.name("settings").jsonValue(settings());
        writeEnvironment(json.name("environment"));
        writeOutput(json.name("output"));
        writeLosses(json.name("losses"));
        for (Map.Entry<String, Object> section : new TreeMap<>(sections).entrySet()) {
            JsonValues.write(json.name(section.getKey()), section.getValue());
        }
        json.endObject().endObject().endObject().close();
        try (OutputStream out = new FileOutputStream(files.metadata().toFile())) {
            out.write(text.append('\n').toString().getBytes(StandardCharsets.UTF_8));
        }
    }

    private void writeInfo(JsonWriter json) throws IOException {
        json.beginObject();
        json.name("ROCPROFSYS_VERSION").value(version());
        json.name("LAUNCH_DATE").value(files.launchTime().format("%F"));
        json.name("LAUNCH_TIME").value(files.launchTime().format("%T%z"));
        json.name("PID").value(program.pid());
        json.name("HW_CONCURRENCY").value(Runtime.getRuntime().availableProcessors());
        for (String property : JVM_PROPERTIES) {
            json.name(property.toUpperCase(Locale.ROOT).replace('.', '_')).value(System.getProperty(property));
        }
        json.endObject();
    }

    /** They are nine tenths of the file. Encoding them again would start the JIT, and the JVM's exit waits for that. */
    private String settings() throws IOException {
        String encoded = settings;
        if (encoded == null) {
            StringWriter text = new StringWriter();
            JsonWriter json = new JsonWriter(text);
            json.setIndent(INDENT);
            writeSettings(json);
            encoded = text.toString().replace("\n", "\n" + INDENT.repeat(DEPTH_OF_SECTIONS));
            settings = encoded;
        }
        return encoded;
    }

    private void writeSettings(JsonWriter json) throws IOException {
        json.beginObject();
        for (Setting<?> setting : Settings.all()) {
            json.name(setting.variable()).beginObject();
            json.name("name").value(setting.name().toLowerCase(Locale.ROOT));
            json.name("environ").value(setting.variable());
            json.name("description").value(setting.description());
            writeValue(json.name("initial"), setting, true);
            writeValue(json.name("value"), setting, false);
            json.name("updated").value(configuration.source(setting) != null);
            json.endObject();
        }
        json.name("command_line").beginArray();
        for (String word : program.storedCommand(configuration.get(Settings.RECORD_ARGUMENTS))) {
            json.value(word);
        }
        json.endArray().endObject();
    }

    private <T> void writeValue(JsonWriter json, Setting<T> setting, boolean initial) throws IOException {
        T value = initial ? setting.defaultValue() : configuration.get(setting);
        JsonValues.write(
                json,
                value instanceof Boolean || value instanceof Number
                        ? value
                        : setting.type().format(value));
    }

    private void writeEnvironment(JsonWriter json) throws IOException {
        json.beginArray();
        for (Map.Entry<String, String> variable : new TreeMap<>(program.environment()).entrySet()) {
            String key = variable.getKey();
            if (key.startsWith(Setting.PREFIX)
                    || Program.RANK_VARIABLES.contains(key)
                    || Program.SIZE_VARIABLES.contains(key)) {
                String value = Secrets.isSecretKey(key) ? Secrets.MASK : Secrets.mask(variable.getValue());
                json.beginObject()
                        .name("key")
                        .value(key)
                        .name("value")
                        .value(value)
                        .endObject();
            }
        }
        json.endArray();
    }

    private void writeOutput(JsonWriter json) throws IOException {
        json.beginObject();
        writeFiles(
                json.name("protobuf"),
                configuration.get(Settings.TRACE) ? Map.of("perfetto", files.trace()) : Map.of());
        for (Map.Entry<String, Map<String, Path>> format : files.listed().entrySet()) {
            writeFiles(json.name(format.getKey()), format.getValue());
        }
        json.endObject();
    }

    private static void writeFiles(JsonWriter json, Map<String, Path> byKey) throws IOException {
        json.beginArray();
        for (Map.Entry<String, Path> file : byKey.entrySet()) {
            json.beginObject().name("key").value(file.getKey());
            JsonValues.write(json.name("value"), List.of(file.getValue()));
            json.endObject();
        }
        json.endArray();
    }

    private void writeLosses(JsonWriter json) throws IOException {
        json.beginObject().name("dropped_events").value(losses.droppedEvents());
        for (Losses.Cause cause : Losses.Cause.values()) {
            json.name(cause.key()).value(losses.dropped(cause));
        }
        json.name("disabled_features").beginObject();
        for (Map.Entry<String, String> feature : losses.disabledFeatures().entrySet()) {
            json.name(feature.getKey()).value(Secrets.mask(feature.getValue()));
        }
        json.endObject().endObject();
    }

    public static String version() throws IOException {
        try (InputStream in =
                MetadataFile.class.getClassLoader().getResourceAsStream("dev/rocprofsys/core/version.txt")) {
            return new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8).strip();
        }
    }
}
