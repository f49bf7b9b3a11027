package dev.rocprofsys.cli;

import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.event.StackSample;
import dev.rocprofsys.perfetto.export.Export;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "export", description = "Write a trace in the format of another tool.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ExportCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(
            arity = "0..1",
            paramLabel = "TRACE",
            description = "A trace, or a folder for its newest. By default, the newest under this folder.")
    @Nullable
    Path trace;

    @Option(
            names = "--format",
            required = true,
            paramLabel = "FORMAT",
            description = "rocpd (AMD's SQLite database), pprof or collapsed (stacks for a flame graph).")
    Export.Format format;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "The file to write or replace.")
    Path output;

    @Option(
            names = "--source",
            paramLabel = "SOURCE",
            description = "The samples for collapsed: cpu (the default), wall, alloc or lock.")
    StackSample.@Nullable Kind source;

    @Override
    public Integer call() throws IOException {
        if (source != null && format != Export.Format.COLLAPSED) {
            throw new ParameterException(spec.commandLine(), "--source is only for --format collapsed");
        }
        FileChecks.refuseTraceName(spec.commandLine(), "--output", output);
        Path file = NewestTrace.orGiven(trace);
        if (!Export.write(file, format, source == null ? StackSample.Kind.CPU : source, output, new ReadProgress())) {
            Messages.warn(file + " is cut short or damaged. What came before that is exported");
        }
        Messages.info("Wrote " + output);
        return ExitCode.OK;
    }
}
