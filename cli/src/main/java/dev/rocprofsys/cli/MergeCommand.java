package dev.rocprofsys.cli;

import dev.rocprofsys.core.Messages;
import dev.rocprofsys.perfetto.merge.ClusterMerge;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "merge", description = "Join the traces of many processes into one, on one clock.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class MergeCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            defaultValue = "merged.proto",
            description = "The file to write (default: ${DEFAULT-VALUE}). If it exists, the name gains -1, -2.")
    Path output;

    @Parameters(
            arity = "1..*",
            paramLabel = "INPUT",
            description = "A trace, or a folder with .proto and .pftrace files at any depth.")
    List<Path> inputs;

    @Override
    public Integer call() throws IOException {
        if (Files.isDirectory(output)) {
            throw new ParameterException(spec.commandLine(), output + " is a folder, and --output takes a file");
        }
        ClusterMerge merge = new ClusterMerge(inputs);
        merge.remarks().forEach(Messages::warn);
        ClusterMerge.Outcome outcome;
        try (MergeProgress progress = new MergeProgress(2 * merge.bytes())) {
            outcome = merge.writeTo(output, progress);
        }
        for (Path cut : outcome.written().cut()) {
            Messages.warn(cut + " is cut short or damaged. What came before that is merged");
        }
        if (outcome.backward() > 0) {
            Messages.warn(outcome.backward() + " arrows still point backwards: no plausible clocks explain them");
        }
        print(outcome, merge.count());
        return ExitCode.OK;
    }

    private void print(ClusterMerge.Outcome outcome, int traces) throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        out.println("Clock offsets, added to each host's wall time:");
        for (ClusterMerge.Host host : outcome.hosts()) {
            int others = host.processes().size() - 1;
            out.printf(
                    Locale.ROOT,
                    "  %+13.6f s %+9.1f ppm  %s%s%n",
                    host.correction().atStart() / 1e9,
                    host.correction().partsPerMillion(),
                    Messages.oneLine(host.processes().get(0)),
                    others == 0 ? "" : " and " + others + " more");
        }
        Path file = outcome.written().file();
        out.printf(
                Locale.ROOT,
                "Merged: %s (%,.1f MB; traces: %,d, arrows between them: %,d)%n",
                Messages.oneLine(file.toString()),
                Files.size(file) / 1e6,
                traces,
                outcome.arrows());
        out.flush();
    }
}
