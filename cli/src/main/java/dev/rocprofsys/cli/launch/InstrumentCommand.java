package dev.rocprofsys.cli.launch;

import dev.rocprofsys.cli.flags.SettingFlags;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.settings.Assignment;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;

/** Chooses methods to trace, and runs the command or lists them. */
public final class InstrumentCommand extends LaunchCommand {
    private final Filter include = filter("-I --function-include", "-MI --module-include", "Trace these");
    private final Filter exclude = filter("-E --function-exclude", "-ME --module-exclude", "Leave out these");
    private final Filter restrict = filter("-R --function-restrict", "-MR --module-restrict", "Trace only these");
    private final OptionSpec simulate =
            flags.other("--simulate --print-instrumented", "0", "", "List the selected methods, and run nothing.");

    private final OptionSpec printExcluded = flags.other("--print-excluded", "0", "", "List the other methods.");
    private final OptionSpec printAvailable = flags.other("--print-available", "0", "", "List all methods.");
    private final OptionSpec minInstructions = flags.other(
            "-i --min-instructions", "1", "COUNT", "Accepted; THROTTLE drops the methods that are too short.");
    private final OptionSpec pid = flags.other("-p --pid", "1", "PID", "Use 'attach' for this.");

    private record Filter(OptionSpec methods, OptionSpec classes) {}

    public InstrumentCommand() {
        super("instrument", "As run, with a slice for each call of chosen methods.");
        flags.choice(
                "--label",
                "1..*",
                new SettingFlags.Chosen(Map.of(), Map.of("args", "INSTRUMENT_ARGS", "return", "INSTRUMENT_ARGS"), "on"),
                "Either word records both arguments and results");
        flags.value("-M --mode", "MODE", "MODE", "trace or sampling, which are the same.");
        TraceFlags.addTo(flags);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (flags.isGiven(pid)) {
            throw misuse("To trace a JVM that runs already, use: rocprof-sys attach -I 'com.acme.*' "
                    + SettingFlags.words(pid).get(0));
        }
        if (flags.isGiven(minInstructions)) {
            Messages.warn("Ignoring --min-instructions: THROTTLE drops the methods that prove short and frequent");
        }
        UserCommand command = command();
        JavaArguments java = JavaArguments.in(command.words());
        List<Assignment> given = flags.assignments();
        assign("INSTRUMENT", include, given);
        assign("INSTRUMENT", restrict, given);
        assign("INSTRUMENT_EXCLUDE", exclude, given);
        Configuration configuration = configure(List.of(), given);
        if (configuration.get(Settings.INSTRUMENT).isEmpty()) {
            given.add(new Assignment("INSTRUMENT", packageOfMainClass(java), "the main class"));
            configuration = configure(List.of(), given);
        }
        boolean listsSelected = flags.isGiven(printAvailable) || !flags.isGiven(printExcluded);
        boolean listsOthers = flags.isGiven(printAvailable) || flags.isGiven(printExcluded);
        if (!flags.isGiven(simulate) && !listsOthers) {
            return launch(command, configuration);
        }
        if (java == null) {
            throw misuse("--simulate needs a jar or a java command, to find the classes");
        }
        configuration.report();
        new Simulation(configuration, listsSelected, listsOthers)
                .print(ClassPath.of(java), spec.commandLine().getOut());
        return 0;
    }

    /** The native tool takes regular expressions. A word that is plainly a pattern of INSTRUMENT stays one. */
    static String asPattern(String word, boolean ofClass) {
        boolean isGlob = word.matches("[\\p{L}_*][\\p{L}\\p{N}_$.*:<>, -]*(?<!\\$)") && word.matches(".*[.*:].*");
        if (isGlob || word.startsWith("/")) {
            return word;
        }
        return ofClass ? "/(?:" + word.replaceFirst("(?<!\\\\)\\$$", "(?=::)") + ")[^:]*::/" : "/" + word + "/";
    }

    private Filter filter(String methodFlags, String classFlags, String action) {
        return new Filter(
                flags.other(
                        methodFlags,
                        "1..*",
                        "PATTERN",
                        action + " methods: com.acme.*, com.acme.Db::query* or a regex."),
                flags.other(classFlags, "1..*", "PATTERN", action + " classes."));
    }

    private void assign(String setting, Filter filter, List<Assignment> assignments) {
        List<String> patterns = new ArrayList<>();
        for (OptionSpec option : List.of(filter.methods, filter.classes)) {
            for (String word : SettingFlags.words(option)) {
                patterns.add(flags.checked(setting, asPattern(word, option.equals(filter.classes)), option)
                        .value());
            }
        }
        if (!patterns.isEmpty()) {
            assignments.add(new Assignment(setting, String.join(",", patterns), filter.methods.longestName()));
        }
    }

    private String packageOfMainClass(@Nullable JavaArguments java) throws IOException {
        String main = java == null ? null : ClassPath.mainClassOf(java);
        if (main == null) {
            throw misuse("The command shows no main class, so choose the methods, as in -I 'com.acme.*'");
        }
        return main.contains(".") ? main.substring(0, main.lastIndexOf('.')) + ".*" : "/^[^.]+::/";
    }
}
