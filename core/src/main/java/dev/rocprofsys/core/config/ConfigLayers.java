package dev.rocprofsys.core.config;

import dev.rocprofsys.core.settings.Assignment;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Environment;
import dev.rocprofsys.core.settings.Settings;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Makes a configuration from defaults, config files and given settings, each of which outranks those before it. */
public final class ConfigLayers {
    /** The native tool's source has the first name, and its manual the second. */
    private static final List<String> HOME_FILES =
            List.of(".rocprofiler-systems.cfg", ".rocprofiler-systems.json", ".rocprof-sys.cfg", ".rocprof-sys.json");

    private ConfigLayers() {}

    /** The given settings over those of the config files that they name, or else of those in the home folder. */
    public static Configuration load(List<Assignment> given) {
        return load(List.of(), given, Environment.variables()).withoutExports();
    }

    /** As {@link #load(List)}, over defaults of the caller's own. */
    public static Configuration load(
            List<Assignment> defaults, List<Assignment> given, Map<String, String> environment) {
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        List<String> homeFiles = new ArrayList<>();
        for (String name : HOME_FILES) {
            if (new File(home, name).exists()) {
                homeFiles.add(new File(home, name).getPath());
            }
        }
        return layer(defaults, homeFiles, given, environment);
    }

    /** For a descendant. Its parent has read the files in the home folder, and weighed them against other sources. */
    public static Configuration inherit(List<Assignment> parents, List<Assignment> given) {
        return layer(parents, List.of(), given, Environment.variables()).withoutExports();
    }

    private static Configuration layer(
            List<Assignment> lowest, List<String> homeFiles, List<Assignment> given, Map<String, String> environment) {
        List<Assignment> all = new ArrayList<>(lowest);
        all.addAll(given);
        Configuration withoutFiles = new Configuration(all);
        Assignment named = null;
        for (Assignment assignment : given) {
            if (assignment.name().equals(Settings.CONFIG_FILE.name())) {
                named = assignment.value().isEmpty() ? null : assignment;
            }
        }
        if ((named == null && homeFiles.isEmpty()) || new Configuration(given).get(Settings.SUPPRESS_CONFIG)) {
            return withoutFiles;
        }
        ConfigFiles files = new ConfigFiles(given, environment);
        if (named != null) {
            files.readAll(named);
        } else {
            for (String file : homeFiles) {
                files.read(file, "the home folder");
            }
        }
        all.addAll(lowest.size(), files.assignments());
        Configuration configuration = new Configuration(all);
        configuration.noteFiles(files.faults(), files.variables().exports());
        return configuration;
    }
}
