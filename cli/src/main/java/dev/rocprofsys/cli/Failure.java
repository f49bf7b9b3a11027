package dev.rocprofsys.cli;

import dev.rocprofsys.core.Messages;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.ParseResult;

/** Says in one line why a command failed. Only a fault of our own gets a stack trace. */
final class Failure implements IExecutionExceptionHandler {
    @Override
    public int handleExecutionException(Exception thrown, CommandLine command, ParseResult parsed) throws Exception {
        if (thrown instanceof InvalidPathException) {
            Messages.warn(String.valueOf(thrown.getMessage()));
            return ExitCode.USAGE;
        }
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
