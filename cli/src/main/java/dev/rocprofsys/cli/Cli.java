package dev.rocprofsys.cli;

import dev.rocprofsys.core.Messages;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/**
 * The list of commands, and what they share. A command throws {@link CommandLine.ParameterException} for misuse, which
 * exits with 2, and {@link IOException} for a failure, which exits with 1. Both print their message and nothing more.
 */
@Command(
        name = "rocprof-sys",
        description = "Shows where a parallel JVM program spends its time.",
        subcommands = {AttachCommand.class, MergeCommand.class, ReportCommand.class, DiffCommand.class})
public final class Cli {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Cli() {}

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Cli())
                // A word such as @options belongs to the command that is launched.
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(new Misuse())
                .setExecutionExceptionHandler(Cli::fail);
    }

    private static int fail(Exception thrown, CommandLine command, ParseResult parsed) throws Exception {
        Exception cause = thrown instanceof UncheckedIOException unchecked ? unchecked.getCause() : thrown;
        if (!(cause instanceof IOException failure)) {
            throw thrown;
        }
        Messages.warn(describe(failure));
        return ExitCode.SOFTWARE;
    }

    /** The JDK's commonest exceptions name the file but not what is wrong with it. */
    private static String describe(IOException failure) {
        if (failure instanceof FileSystemException file && file.getReason() == null) {
            return file.getMessage() + ": "
                    + (file instanceof NoSuchFileException
                            ? "no such file or folder"
                            : file instanceof AccessDeniedException
                                    ? "permission denied"
                                    : file.getClass().getSimpleName());
        }
        return failure.getMessage() == null ? failure.toString() : failure.getMessage();
    }
}
