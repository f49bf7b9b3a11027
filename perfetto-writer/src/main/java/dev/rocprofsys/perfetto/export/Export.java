package dev.rocprofsys.perfetto.export;

import dev.rocprofsys.core.event.StackSample;
import dev.rocprofsys.core.output.PendingFile;
import dev.rocprofsys.perfetto.export.rocpd.Rocpd;
import dev.rocprofsys.perfetto.export.stacks.CollapsedStacks;
import dev.rocprofsys.perfetto.export.stacks.Pprof;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.DoubleConsumer;

/** Writes one trace in another format. The output appears only once it is whole. */
public final class Export {
    public enum Format {
        ROCPD,
        PPROF,
        COLLAPSED
    }

    private Export() {}

    /**
     * Replaces the output if it exists, unless it is the trace.
     *
     * @param source the samples to write as collapsed stacks, which have room for only one kind
     * @return whether the trace was whole; if not, the output has what came before the damage
     */
    public static boolean write(
            Path trace, Format format, StackSample.Kind source, Path output, DoubleConsumer progress)
            throws IOException {
        if (Files.exists(output) && Files.isSameFile(trace, output)) {
            throw new IOException(output + " is the trace itself");
        }
        try (PendingFile file = PendingFile.ofCommand(output)) {
            boolean whole = switch (format) {
                case ROCPD -> Rocpd.write(trace, file.path(), progress);
                case PPROF -> Pprof.write(trace, file.path(), progress);
                case COLLAPSED -> CollapsedStacks.write(trace, source, file.path(), progress);
            };
            file.replace();
            return whole;
        } catch (UncheckedIOException e) {
            throw new IOException(
                    "Cannot write " + output + ": "
                            + Objects.requireNonNull(e.getCause()).getMessage(),
                    e);
        }
    }
}
