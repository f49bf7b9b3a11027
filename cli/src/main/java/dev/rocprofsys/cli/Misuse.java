package dev.rocprofsys.cli;

import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.secrets.Secrets;
import dev.rocprofsys.core.settings.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says what was wrong with a command line, and what was probably meant. */
final class Misuse implements IParameterExceptionHandler {
    @Override
    public int handleParseException(ParameterException misuse, String[] arguments) {
        CommandSpec command = misuse.getCommandLine().getCommandSpec();
        Messages.warn(Secrets.mask(
                misuse instanceof UnmatchedArgumentException unmatched
                                && !unmatched.getUnmatched().isEmpty()
                        ? unknown(unmatched.getUnmatched().get(0), command)
                        : misuse.getMessage() + nearestValue(misuse.getArgSpec(), misuse.getValue())));
        boolean isLauncher = command.parser().stopAtPositional();
        if (isLauncher
                && misuse instanceof UnmatchedArgumentException
                && !List.of(arguments).contains("--")) {
            Messages.warn("If that is a flag of your command, put -- before the command");
        }
        Messages.warn("See " + command.qualifiedName() + " --help");
        return ExitCode.USAGE;
    }

    private static String unknown(String word, CommandSpec command) {
        if (word.startsWith("-")) {
            String flag = word.split("=", 2)[0];
            return "Unknown flag " + flag + "; the nearest is "
                    + Spelling.nearest(flag, command.optionsMap().keySet());
        }
        return command.subcommands().isEmpty()
                ? "Unexpected argument " + word
                : "Unknown command " + word + "; the nearest is "
                        + Spelling.nearest(word, command.subcommands().keySet());
    }

    private static String nearestValue(@Nullable ArgSpec argument, @Nullable String value) {
        if (argument == null || value == null || argument.completionCandidates() == null) {
            return "";
        }
        List<String> choices = new ArrayList<>();
        argument.completionCandidates().forEach(choice -> choices.add(choice.toLowerCase(Locale.ROOT)));
        return "; the nearest is " + Spelling.nearest(value.toLowerCase(Locale.ROOT), choices);
    }
}
