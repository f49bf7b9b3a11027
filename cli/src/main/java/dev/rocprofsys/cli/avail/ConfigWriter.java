package dev.rocprofsys.cli.avail;

import com.google.gson.stream.JsonWriter;
import dev.rocprofsys.core.config.TextConfig;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Setting;
import dev.rocprofsys.core.settings.Settings;
import dev.rocprofsys.core.settings.ValueType;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;

/** Writes the settings in force as a config file, each with its meaning. */
public final class ConfigWriter {
    private ConfigWriter() {}

    public static String text(Configuration configuration) throws IOException {
        StringBuilder text = new StringBuilder("# Settings of rocprof-sys. The environment and flags override them.\n");
        for (Setting<?> setting : settings()) {
            text.append("\n# ").append(setting.description()).append('\n');
            if (!choicesOf(setting).isEmpty()) {
                text.append("# Choices: ")
                        .append(String.join(", ", choicesOf(setting)))
                        .append('\n');
            }
            try {
                String line = setting.variable() + " = " + TextConfig.quote(configuration.text(setting));
                text.append(dependsOnTheJvm(setting, configuration) ? "# " : "")
                        .append(line.strip())
                        .append('\n');
            } catch (IllegalArgumentException e) {
                throw new IOException("Cannot write " + setting.variable() + ": " + e.getMessage(), e);
            }
        }
        return text.toString();
    }

    static String json(Configuration configuration) throws IOException {
        StringWriter text = new StringWriter();
        JsonWriter json = new JsonWriter(text);
        json.setIndent("  ");
        json.beginObject()
                .name("rocprofiler-systems")
                .beginObject()
                .name("settings")
                .beginObject();
        for (Setting<?> setting : settings()) {
            if (!dependsOnTheJvm(setting, configuration)) {
                json.name(setting.variable()).beginObject();
                json.name("description").value(setting.description()).name("value");
                Object value = configuration.get(setting);
                if (value instanceof Boolean || value instanceof Number) {
                    json.jsonValue(value instanceof Boolean ? value.toString() : configuration.text(setting));
                } else {
                    json.value(configuration.text(setting));
                }
                json.endObject();
            }
        }
        json.endObject().endObject().endObject().close();
        return text + "\n";
    }

    /** Without the two that choose config files: the file stands alone. */
    private static List<Setting<?>> settings() {
        return Settings.all().stream()
                .filter(setting -> !setting.equals(Settings.CONFIG_FILE) && !setting.equals(Settings.SUPPRESS_CONFIG))
                .toList();
    }

    /** That default follows the heap of the traced JVM, and writing ours would fix it. */
    private static boolean dependsOnTheJvm(Setting<?> setting, Configuration configuration) {
        return setting.equals(Settings.BUFFER_MEMORY_MB) && configuration.source(setting) == null;
    }

    private static List<String> choicesOf(Setting<?> setting) {
        if (setting.type() instanceof ValueType.Choice one) {
            return one.choices();
        }
        return setting.type() instanceof ValueType.Choices many ? many.choices() : List.of();
    }
}
