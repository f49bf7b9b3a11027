package dev.rocprofsys.cli;

import dev.rocprofsys.cli.attach.AttachCommand;
import dev.rocprofsys.cli.avail.AvailCommand;
import dev.rocprofsys.cli.launch.CausalCommand;
import dev.rocprofsys.cli.launch.Descriptors;
import dev.rocprofsys.cli.launch.InstrumentCommand;
import dev.rocprofsys.cli.launch.RunCommand;
import dev.rocprofsys.core.output.MetadataFile;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ScopeType;

/**
 * The list of commands, and what they share. A command throws {@link CommandLine.ParameterException} for misuse, which
 * exits with 2, and {@link IOException} for a failure, which exits with 1. Both print their message and nothing more.
 */
public final class Cli {
    private static final List<String> COMMANDS = List.of(
            "run",
            "sample",
            "instrument",
            "causal",
            "attach",
            "open",
            "report",
            "diff",
            "merge",
            "export",
            "avail",
            "completion");

    private Cli() {}

    public static void main(String[] arguments) {
        Descriptors.noteInherited();
        // Picocli would load java.sql and java.time for converters that no flag needs.
        System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
        CommandLine commands = commandLine(arguments);
        if (arguments.length == 0) {
            commands.usage(System.err);
            System.exit(ExitCode.USAGE);
        }
        System.exit(commands.execute(arguments));
    }

    /** Has only the command that the arguments name, if they do, since each takes tens of milliseconds to build. */
    static CommandLine commandLine(String... arguments) {
        CommandSpec root = CommandSpec.create().name("rocprof-sys").versionProvider(new Version());
        root.usageMessage().description("Shows where a parallel JVM program spends its time.");
        root.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .scopeType(ScopeType.INHERIT)
                .description("Show this help.")
                .build());
        root.addOption(OptionSpec.builder("--version")
                .versionHelp(true)
                .scopeType(ScopeType.INHERIT)
                .description("Show the version.")
                .build());
        CommandLine all = new CommandLine(root);
        for (String name : arguments.length > 0 && COMMANDS.contains(arguments[0]) ? List.of(arguments[0]) : COMMANDS) {
            CommandLine command = new CommandLine(command(name));
            command.getCommandSpec().versionProvider(root.versionProvider());
            all.addSubcommand(name, command);
        }
        return all
                // A word such as @options belongs to the command that is launched.
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(new Misuse())
                .setExecutionExceptionHandler(new Failure());
    }

    private static Object command(String name) {
        return switch (name) {
            case "run" -> RunCommand.run().spec();
            case "sample" -> RunCommand.sample().spec();
            case "instrument" -> new InstrumentCommand().spec();
            case "causal" -> new CausalCommand().spec();
            case "attach" -> new AttachCommand().spec();
            case "open" -> new OpenCommand();
            case "report" -> new ReportCommand();
            case "diff" -> new DiffCommand();
            case "merge" -> new MergeCommand();
            case "export" -> new ExportCommand();
            case "avail" -> new AvailCommand();
            case "completion" -> new CompletionCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() throws IOException {
            return new String[] {"rocprof-sys " + MetadataFile.version()};
        }
    }
}
