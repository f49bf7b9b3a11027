package dev.rocprofsys.cli;

import dev.rocprofsys.cli.attach.RemoteRecording;
import dev.rocprofsys.cli.attach.RemoteSettings;
import dev.rocprofsys.cli.attach.RunningJvm;
import dev.rocprofsys.core.AttachLink;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.settings.Assignment;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "attach", description = "Record a JVM that runs already, and then leave it as it was.")
final class AttachCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Parameters(arity = "0..1", paramLabel = "PID", description = "The JVM. Without it, the JVMs are listed.")
    @Nullable
    Long pid;

    @Option(
            names = {"-d", "--duration"},
            paramLabel = "SECONDS",
            description = "How long to record. Default: until Ctrl-C.")
    @Nullable
    Double seconds;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FOLDER",
            description = "The output folder.")
    @Nullable
    String output;

    @Option(
            names = {"-I", "--function-include"},
            paramLabel = "PATTERN",
            description = "Methods to trace, as in INSTRUMENT.")
    List<String> methods = new ArrayList<>();

    @Override
    public Integer call() throws IOException, URISyntaxException {
        if (pid == null) {
            RunningJvm.list().forEach((id, command) -> System.out.println(id + " " + Messages.oneLine(command)));
            return ExitCode.OK;
        }
        if (seconds != null && !(seconds > 0)) {
            throw new ParameterException(spec.commandLine(), "The duration must be over 0 seconds");
        }
        Configuration configuration = configuration();
        Messages.setVerbosity(configuration.get(Settings.VERBOSE));
        configuration.warnings().forEach(Messages::warn);
        Path jar = Path.of(
                Cli.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        Duration duration = seconds == null ? null : Duration.ofNanos((long) (seconds * 1e9));
        try (AttachLink link = new RunningJvm(pid).connect(jar)) {
            new RemoteRecording(link, duration).run(RemoteSettings.of(configuration));
        } catch (IOException e) {
            throw new IOException("Cannot attach to " + pid + ": " + e.getMessage(), e);
        }
        return ExitCode.OK;
    }

    private Configuration configuration() {
        List<Assignment> given = Assignment.collect(System.getenv(), System.getProperties(), null);
        if (output != null) {
            given.add(new Assignment(Settings.OUTPUT_PATH.name(), output, "a flag"));
        }
        if (!methods.isEmpty()) {
            given.add(new Assignment(Settings.INSTRUMENT.name(), String.join(",", methods), "a flag"));
        }
        return new Configuration(given);
    }
}
