package dev.rocprofsys.cli.attach;

import dev.rocprofsys.cli.flags.SettingFlags;
import dev.rocprofsys.cli.flags.UserSettings;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.recording.AttachLink;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.ValueType;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Stack;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;

/** Lists this user's JVMs, or records one of them. */
public final class AttachCommand implements Callable<Integer> {
    private final CommandSpec spec = CommandSpec.wrapWithoutInspection(this);
    private final SettingFlags flags = new SettingFlags(spec);
    private final OptionSpec seconds =
            flags.other("-d --duration", "1", "SECONDS", "How long to record. By default, until Ctrl-C.");
    private final PositionalParamSpec target = PositionalParamSpec.builder()
            .type(String.class)
            .index("0")
            .arity("0..1")
            .paramLabel("PID")
            .description("The JVM. Without it, the JVMs are listed.")
            .build();

    /** The finished model, for picocli. */
    public CommandSpec spec() {
        spec.name("attach").addPositional(target).preprocessor(AttachCommand::setPidApart);
        spec.usageMessage()
                .customSynopsis("rocprof-sys attach [flags] [PID]")
                .description("Records a JVM that runs already, and then leaves it as it was.", "");
        flags.value("-o --output", "FOLDER", "OUTPUT_PATH", "The output folder.");
        flags.list("-I --function-include", "PATTERN", "INSTRUMENT", ",", "Methods to trace, as in INSTRUMENT.");
        flags.toggle("-P --profile", "PROFILE", "Write call trees.");
        flags.value("-f --freq --sampling-freq", "HZ", "SAMPLING_FREQ", "Stack samples a second, of each thread.");
        flags.addOneForEachSetting();
        return spec;
    }

    @Override
    public Integer call() throws IOException, URISyntaxException {
        if (spec.commandLine().getParseResult().matchedArgs().isEmpty()) {
            RunningJvm.list().forEach((id, command) -> System.out.println(id + " " + Messages.oneLine(command)));
            return ExitCode.OK;
        }
        long pid = pid();
        Duration duration = duration();
        Configuration configuration = UserSettings.load(spec, flags.assignments());
        configuration.report();
        Path jar = Path.of(
                getClass().getProtectionDomain().getCodeSource().getLocation().toURI());
        try (AttachLink link = new RunningJvm(pid).connect(jar)) {
            new RemoteRecording(link, duration).run(RemoteSettings.of(configuration));
        } catch (IOException e) {
            throw new IOException("Cannot attach to " + pid + ": " + e.getMessage(), e);
        }
        return ExitCode.OK;
    }

    private long pid() {
        String word = target.getValue();
        if (word == null || !word.matches("\\d{1,18}")) {
            throw new ParameterException(
                    spec.commandLine(),
                    (word == null ? "The pid is missing" : word + " is no pid") + "; 'attach' alone lists the JVMs");
        }
        return Long.parseLong(word);
    }

    private @Nullable Duration duration() {
        if (!flags.isGiven(seconds)) {
            return null;
        }
        try {
            String word = SettingFlags.words(seconds).get(0);
            return Duration.ofNanos((long) (new ValueType.Decimal(0.001, 1e9).parse(word) * 1e9));
        } catch (IllegalArgumentException e) {
            throw flags.badValue(seconds, e);
        }
    }

    /** In {@code -P 123} and {@code -c a.cfg 123}, the flag could take the pid too. The last word is at index 0. */
    private static boolean setPidApart(
            Stack<String> words, CommandSpec command, ArgSpec argument, Map<String, Object> info) {
        if (words.size() > 1 && words.get(0).matches("\\d+") && !words.contains("--")) {
            OptionSpec before = command.optionsMap().get(words.get(1));
            if (before == null || before.arity().min() == 0) {
                words.add(1, "--");
            }
        }
        return false;
    }
}
