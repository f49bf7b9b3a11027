package dev.rocprofsys.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** What commands ask of their files before they read a trace, which can take minutes. */
final class FileChecks {
    private FileChecks() {}

    /** A forgotten name would make the flag take a trace's, and the output would overwrite that trace. */
    static void refuseTraceName(CommandLine command, String flag, Path output) {
        if (output.toString().matches("(?s).*\\.(proto|pftrace)(\\.gz)?")) {
            throw new ParameterException(command, flag + " takes its output's name, and " + output + " is a trace's");
        }
    }

    /** A second reading of a pipe would find it empty, or wait for ever. */
    static void requireRereadable(String flag, Path trace) throws IOException {
        if (Files.exists(trace) && !Files.isRegularFile(trace)) {
            throw new IOException(
                    flag + " reads the trace twice, and " + trace + " is not a regular file. Save it first");
        }
    }
}
