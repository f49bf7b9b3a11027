package dev.rocprofsys.cli.launch;

import dev.rocprofsys.cli.flags.SettingFlags;
import dev.rocprofsys.cli.flags.UserSettings;
import dev.rocprofsys.core.settings.Assignment;
import dev.rocprofsys.core.settings.Configuration;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;

/** What all launchers share: {@code [flags] -- command...}, and settings from flags, files and the environment. */
abstract class LaunchCommand implements Callable<Integer> {
    final CommandSpec spec = CommandSpec.wrapWithoutInspection(this);
    final SettingFlags flags = new SettingFlags(spec);

    private final PositionalParamSpec words = PositionalParamSpec.builder()
            .type(String[].class)
            .arity("0..*")
            .paramLabel("COMMAND")
            .hidden(true)
            .build();
    private final OptionSpec target;
    private final OptionSpec variables;

    LaunchCommand(String name, String description) {
        spec.name(name).addPositional(words);
        spec.parser().stopAtPositional(true);
        spec.usageMessage()
                .customSynopsis("rocprof-sys " + name + " [flags] -- command...")
                .description(description, "");
        target = flags.other(
                "-l --launcher", "1", "REGEX", "Give the agent only to the first 'java' in the command that matches.");
        variables = flags.other("--env", "1..*", "NAME=VALUE", "Add to the command's environment.");
        flags.value("-v --verbose", "LEVEL", "VERBOSE", "-1 leaves only warnings; 1 also lists the settings.");
        flags.toggle("--debug", "DEBUG", "Accepted, and has no effect.");
        flags.toggle("--monochrome", "MONOCHROME", "Accepted; nothing is coloured.");
    }

    /** The finished model, for picocli. */
    public final CommandSpec spec() {
        flags.addOneForEachSetting();
        return spec;
    }

    /** Runs the command once, and says where its output is. */
    final int launch(UserCommand command, Configuration configuration) throws IOException, InterruptedException {
        configuration.report();
        Launch launch = new Launch(configuration, command, environment(configuration));
        int status = launch.run(new Signals());
        launch.merge();
        return status;
    }

    /** A launcher's {@code defaults} give way to the user's settings, and all give way to those {@code ofFlags}. */
    final Configuration configure(List<Assignment> defaults, List<Assignment> ofFlags) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.putAll(variables());
        List<Assignment> lowest = new ArrayList<>(defaults);
        lowest.add(new Assignment("FOLLOW_CHILDREN", "on", "the launcher"));
        return UserSettings.load(spec, lowest, environment, ofFlags);
    }

    final Map<String, String> environment(Configuration configuration) {
        Map<String, String> added = new HashMap<>(configuration.exports());
        added.putAll(variables());
        return added;
    }

    final UserCommand command() {
        List<String> command = words.originalStringValues();
        List<String> all = spec.commandLine().getParseResult().originalArgs();
        String before = all.get(all.size() - command.size() - 1);
        // Without the dashes, a flag that takes several words might have swallowed the start of the command.
        if (command.isEmpty() || !(before.equals("--") || all.size() == command.size() + 1)) {
            throw misuse("Put -- and the command after the flags, as in " + spec.name() + " -- java -jar app.jar");
        }
        return flags.isGiven(target) ? new UserCommand(command, indexOfTarget(command)) : UserCommand.of(command);
    }

    final ParameterException misuse(String message) {
        return new ParameterException(spec.commandLine(), message);
    }

    private int indexOfTarget(List<String> command) {
        String regex = SettingFlags.words(target).get(0);
        try {
            Pattern pattern = Pattern.compile(regex);
            for (int i = 0; i < command.size(); i++) {
                if (JavaArguments.isJava(command.get(i))
                        && pattern.matcher(command.get(i)).find()) {
                    return i;
                }
            }
        } catch (PatternSyntaxException e) {
            throw flags.badValue(target, new IllegalArgumentException(e.getDescription()));
        }
        throw misuse("--launcher " + regex + " matches no 'java' in the command");
    }

    private Map<String, String> variables() {
        Map<String, String> added = new HashMap<>();
        for (String pair : SettingFlags.words(variables)) {
            int equals = pair.indexOf('=');
            if (equals < 1) {
                throw flags.badValue(variables, new IllegalArgumentException("expected NAME=VALUE"));
            }
            added.put(pair.substring(0, equals), pair.substring(equals + 1));
        }
        return added;
    }
}
