package dev.rocprofsys.cli.flags;

import dev.rocprofsys.core.config.ConfigLayers;
import dev.rocprofsys.core.settings.Assignment;
import dev.rocprofsys.core.settings.Configuration;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Weighs a command's settings as the agent does. But a config file that cannot be read is misuse here. */
public final class UserSettings {
    private UserSettings() {}

    public static Configuration load(CommandSpec command, List<Assignment> ofFlags) {
        return load(command, List.of(), System.getenv(), ofFlags);
    }

    /** The command's {@code defaults} give way to files and the environment, and all give way to the flags. */
    public static Configuration load(
            CommandSpec command, List<Assignment> defaults, Map<String, String> environment, List<Assignment> ofFlags) {
        List<Assignment> given = Assignment.collect(environment, System.getProperties(), null);
        given.addAll(ofFlags);
        Configuration configuration = ConfigLayers.load(defaults, given, environment);
        if (!configuration.faults().isEmpty()) {
            throw new ParameterException(
                    command.commandLine(), configuration.faults().get(0));
        }
        return configuration;
    }
}
