package dev.rocprofsys.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The list of commands. */
@Command(
        name = "rocprof-sys",
        subcommands = {AttachCommand.class, MergeCommand.class, ReportCommand.class, DiffCommand.class})
public final class Cli {
    private Cli() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Cli()).execute(arguments));
    }
}
