package dev.rocprofsys.cli;

import dev.rocprofsys.analysis.Diff;
import dev.rocprofsys.analysis.output.DiffSummary;
import dev.rocprofsys.analysis.output.Json;
import dev.rocprofsys.analysis.page.DiffPage;
import dev.rocprofsys.core.Messages;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "diff", description = "Say what became slower or faster from one trace to another.")
@SuppressWarnings("NullAway.Init")
final class DiffCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(index = "0", paramLabel = "BEFORE", description = "A trace, or a folder for its newest.")
    Path before;

    @Parameters(index = "1", paramLabel = "AFTER", description = "The same.")
    Path after;

    @Option(names = "--json", description = "Print JSON in place of the summary.")
    boolean json;

    @Option(names = "--html", paramLabel = "FILE", description = "Also write a page.")
    @Nullable
    Path page;

    @Option(
            names = "--fail-above",
            paramLabel = "PERCENT",
            description =
                    "Exit with 1 if a request, or else the wall time, a region or a task, is slower by more than this, or a trace is partial.")
    @Nullable
    String limit;

    @Option(
            names = "--only",
            paramLabel = "NAME",
            arity = "1..*",
            description = "Let only these requests, regions, tasks, methods or waits fail --fail-above.")
    Set<String> only = new LinkedHashSet<>();

    @Override
    public Integer call() throws IOException {
        double percent = limit == null ? Double.POSITIVE_INFINITY : percentOf(limit);
        Path earlier = NewestTrace.orGiven(before);
        Path later = NewestTrace.orGiven(after);
        PageFile.refuseIfTrace(spec.commandLine(), page, earlier);
        PageFile.refuseIfTrace(spec.commandLine(), page, later);
        if (page != null) {
            FileChecks.requireRereadable("--html", earlier);
            FileChecks.requireRereadable("--html", later);
        }
        Diff diff;
        try {
            diff = Diff.of(earlier, later, new ReadProgress());
            if (page != null) {
                PageFile.write(page, DiffPage.of(diff));
                Messages.info("Wrote " + page);
            }
        } catch (OutOfMemoryError e) {
            throw ReadProgress.heapTooSmall(e);
        }
        spec.commandLine().getOut().println(json ? Json.of(diff) : DiffSummary.of(diff));
        if (limit != null && !diff.tooPartial().isEmpty()) {
            throw new IOException("Too partial to pass --fail-above. " + String.join(" ", diff.tooPartial()));
        }
        List<String> known = diff.names();
        for (String name : only) {
            if (!known.contains(name)) {
                throw new ParameterException(
                        spec.commandLine(),
                        "--only takes a name that both traces have, as --json lists them, not " + name);
            }
        }
        List<Diff.Change> slower =
                only.isEmpty() ? diff.slowerByMoreThan(percent) : diff.slowerByMoreThan(percent, only);
        if (slower.isEmpty()) {
            return ExitCode.OK;
        }
        Messages.warn("Slower than --fail-above allows: " + DiffSummary.excess(slower));
        return ExitCode.SOFTWARE;
    }

    private double percentOf(String text) {
        String number = text.replace("%", "").strip();
        if (!number.matches("\\d+\\.?\\d*|\\.\\d+")) {
            throw new ParameterException(spec.commandLine(), "--fail-above takes a percentage such as 10, not " + text);
        }
        return Double.parseDouble(number);
    }
}
