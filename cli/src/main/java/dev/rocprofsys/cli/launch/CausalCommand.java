package dev.rocprofsys.cli.launch;

import dev.rocprofsys.causal.store.Conclusion;
import dev.rocprofsys.causal.store.ResultFiles;
import dev.rocprofsys.cli.avail.ConfigWriter;
import dev.rocprofsys.cli.flags.SettingFlags;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.settings.Assignment;
import dev.rocprofsys.core.settings.CausalLists;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import dev.rocprofsys.core.settings.ValueType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Model.OptionSpec;

/** Runs the command once for each combination of speedups and scopes. All runs add to one file of results. */
public final class CausalCommand extends LaunchCommand {
    private static final String SOURCE = "the launcher";
    private static final List<Assignment> ONE_FILE =
            List.of(new Assignment("TIME_OUTPUT", "off", SOURCE), new Assignment("USE_PID", "off", SOURCE));

    private final Map<String, OptionSpec> scopes = new LinkedHashMap<>();
    private final OptionSpec speedups;
    private final OptionSpec iterations;
    private final OptionSpec noDefaults;
    private final OptionSpec configs;

    public CausalCommand() {
        super("causal", "Runs a command many times, to learn what is worth speeding up.");
        flags.value("-m --mode", "function|line", "CAUSAL_MODE", "What an experiment speeds up.");
        flags.list("-p --progress", "PATTERN", "CAUSAL_PROGRESS", ",", "Methods whose return is a progress point.");
        flags.toggle("-e --end-to-end", "CAUSAL_END_TO_END", "Make each run one experiment, with one speedup.");
        speedups = flags.other("-s --speedups", "1..*", "LIST", "Percentages, as in 0,10,20-50. Each word is a run.");
        iterations = flags.other("-n --iterations", "1", "COUNT", "Repeat all runs this many times.");
        addScope("F", "function", "functions");
        addScope("S", "source", "files or lines");
        addScope("B", "binary", "jars or folders");
        flags.value("-w --wait", "SECONDS", "CAUSAL_DELAY", "Wait before the first experiment.");
        flags.value("-d --duration", "SECONDS", "CAUSAL_DURATION", "Experiment for this long.");
        flags.value("-o --output-name", "NAME", "CAUSAL_FILE", "The name of the results.");
        flags.toggle("-r --reset", "CAUSAL_FILE_RESET", "Replace earlier results.");
        flags.value("-b --backend", "NAME", "CAUSAL_BACKEND", "Accepted, and has no effect.");
        noDefaults = flags.other("--no-defaults", "0", "", "Leave TIME_OUTPUT and USE_PID on.");
        configs = flags.other("-g --generate-configs", "0..1", "FOLDER", "Also write each run's config file.");
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        UserCommand command = command();
        List<Assignment> defaults = flags.isGiven(noDefaults) ? List.of() : ONE_FILE;
        List<Assignment> shared = flags.assignments();
        shared.add(new Assignment("MODE", "causal", SOURCE));
        Configuration base = configure(defaults, shared);
        RunPlan runs = runs(base);
        base.report();

        Signals signals = new Signals();
        long start = System.nanoTime();
        for (long index = 0; ; index++) {
            List<Assignment> given = new ArrayList<>(shared);
            given.addAll(runs.get(index));
            if (index > 0) {
                given.add(new Assignment("CAUSAL_FILE_RESET", "off", SOURCE));
            }
            Configuration configuration = configure(defaults, given);
            writeConfig(index, configuration);
            Messages.info(runs.describe(index, Duration.ofNanos(System.nanoTime() - start)));
            Launch launch = new Launch(configuration, command, environment(configuration));
            int status = launch.run(signals);
            status = status != 0 ? status : signals.stopStatus();
            if (status != 0) {
                Messages.warn("Stopping after run " + (index + 1) + " of " + runs.count() + ", with status " + status);
                return status;
            }
            if (index + 1 == runs.count()) {
                announce(ResultFiles.of(configuration, command.program(), launch.folder()));
                return 0;
            }
        }
    }

    private void addScope(String letter, String word, String what) {
        String setting = "CAUSAL_" + word.toUpperCase(Locale.ROOT);
        scopes.put(
                setting + "_SCOPE",
                flags.other(
                        "-" + letter + " --" + word + "-scope",
                        "1..*",
                        "REGEX",
                        "Only these " + what + ". Each word is a run."));
        scopes.put(
                setting + "_EXCLUDE",
                flags.other(
                        "-" + letter + "E --" + word + "-exclude",
                        "1..*",
                        "REGEX",
                        "Not these " + what + ". Each word is a run."));
    }

    private RunPlan runs(Configuration base) {
        RunPlan runs = new RunPlan();
        OptionSpec option = speedups;
        try {
            runs.vary("CAUSAL_FIXED_SPEEDUP", speedupsOfEachRun(base));
            for (Map.Entry<String, OptionSpec> scope : scopes.entrySet()) {
                option = scope.getValue();
                SettingFlags.words(option).forEach(CausalLists::regexes);
                runs.vary(scope.getKey(), SettingFlags.words(option));
            }
            option = iterations;
            for (String count : SettingFlags.words(iterations)) {
                runs.repeat(new ValueType.Whole(1, RunPlan.MAX_COUNT).parse(count));
            }
            return runs;
        } catch (IllegalArgumentException e) {
            throw flags.badValue(option, e);
        }
    }

    private List<String> speedupsOfEachRun(Configuration base) {
        List<String> lists = SettingFlags.words(speedups);
        lists.forEach(CausalLists::speedups);
        if (!base.get(Settings.CAUSAL.endToEnd)) {
            return lists;
        }
        return lists.stream()
                .flatMap(list -> CausalLists.speedups(list).stream())
                .map(String::valueOf)
                .toList();
    }

    private void writeConfig(long index, Configuration configuration) throws IOException {
        if (flags.isGiven(configs)) {
            List<String> words = SettingFlags.words(configs);
            Path folder =
                    Files.createDirectories(Path.of(words.isEmpty() ? "rocprof-sys-causal-config" : words.get(0)));
            Files.writeString(folder.resolve("causal-" + (index + 1) + ".cfg"), ConfigWriter.text(configuration));
        }
    }

    private static void announce(ResultFiles files) throws IOException {
        if (!Conclusion.announce(files, "Run again, or raise -n, since runs add up; or narrow the scope with -F")) {
            Messages.warn(
                    "No results in " + files.coz() + ": the command started no JVM, or none of them ran an experiment");
        }
    }
}
