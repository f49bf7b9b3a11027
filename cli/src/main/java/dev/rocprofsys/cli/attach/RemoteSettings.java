package dev.rocprofsys.cli.attach;

import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.settings.Assignment;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Setting;
import dev.rocprofsys.core.settings.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The command's settings, as the other JVM is to take them. */
final class RemoteSettings {
    /** These hook what starts with the program, or cannot be taken out again. */
    private static final List<Setting<?>> NEED_A_LAUNCH = List.of(
            Settings.FOLLOW_CHILDREN,
            Settings.USE_NATIVE_OMPT,
            Settings.ROCM_DOMAINS,
            Settings.USE_RCCLP,
            Settings.ROCM_EVENTS,
            Settings.GPU_PERF_COUNTERS,
            Settings.CAUSAL.mode,
            Settings.CAUSAL.use);

    private RemoteSettings() {}

    static List<Assignment> of(Configuration configuration) {
        List<Assignment> settings = new ArrayList<>();
        for (Setting<?> setting : Settings.all()) {
            String source = configuration.source(setting);
            String value = configuration.text(setting);
            if (NEED_A_LAUNCH.contains(setting)) {
                if (!configuration.get(setting).equals(setting.defaultValue())) {
                    Messages.warn(
                            "Ignoring " + setting.variable() + "=" + value + ": it needs the agent from the start");
                }
            } else if (isPath(setting, value)) {
                // The other JVM has a working folder of its own.
                String absolute = Path.of(value).toAbsolutePath().toString();
                settings.add(new Assignment(setting.name(), absolute, Objects.requireNonNullElse(source, "attach")));
            } else if (source != null) {
                settings.add(new Assignment(setting.name(), value, source));
            }
        }
        return settings;
    }

    private static boolean isPath(Setting<?> setting, String value) {
        return setting.equals(Settings.OUTPUT_PATH) || (setting.equals(Settings.PERFETTO_FILE) && value.contains("/"));
    }
}
