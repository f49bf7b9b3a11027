package dev.rocprofsys.cli;

import dev.rocprofsys.analysis.Analysis;
import dev.rocprofsys.analysis.Report;
import dev.rocprofsys.analysis.output.AnnotatedTrace;
import dev.rocprofsys.analysis.output.Json;
import dev.rocprofsys.analysis.output.Summary;
import dev.rocprofsys.analysis.page.ReportPage;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.settings.Spelling;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "report", description = "Say where a trace's wall time went, and what to change first.")
final class ReportCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Parameters(
            arity = "0..1",
            paramLabel = "TRACE",
            description = "A trace, or a folder for its newest. By default, the newest under this folder.")
    @Nullable
    Path trace;

    @Option(names = "--json", description = "Print JSON in place of the summary.")
    boolean json;

    @Option(names = "--html", paramLabel = "FILE", description = "Also write a page.")
    @Nullable
    Path page;

    @Option(
            names = "--annotate",
            paramLabel = "FILE",
            description = "Also write the trace to this new file, with rows for its critical path and findings.")
    @Nullable
    Path annotated;

    @Option(
            names = "--region",
            paramLabel = "NAME",
            description = "Give the critical path of the slowest 1%% of this region, task or traced method.")
    @Nullable
    String region;

    @Override
    public Integer call() throws IOException {
        Path file = NewestTrace.orGiven(trace);
        PageFile.refuseIfTrace(spec.commandLine(), page, file);
        // Someone who takes the flag for a switch names a trace after it.
        if (annotated != null && Files.exists(annotated, LinkOption.NOFOLLOW_LINKS)) {
            throw new ParameterException(
                    spec.commandLine(), "--annotate takes a new file's name, and " + annotated + " exists");
        } else if (annotated != null) {
            FileChecks.requireRereadable("--annotate", file);
        }
        try {
            report(Analysis.of(file, new ReadProgress()));
        } catch (OutOfMemoryError e) {
            throw ReadProgress.heapTooSmall(e);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        return ExitCode.OK;
    }

    private void report(Analysis analysis) throws IOException {
        if (region != null) {
            analysis.focusOn(resolve(region.strip(), analysis.regionNames()));
        }
        Report report = analysis.report();
        spec.commandLine().getOut().println(json ? Json.of(report) : Summary.of(report));
        if (annotated != null) {
            AnnotatedTrace.write(analysis, report, annotated);
            Messages.info("Wrote " + annotated);
        }
        if (page != null) {
            ReportPage written = ReportPage.of(analysis, report);
            PageFile.write(page, written.html());
            Messages.info("Wrote " + page
                    + (written.holdsTrace() ? ". It holds the whole trace, so share it as you would the trace" : ""));
        }
    }

    private String resolve(String name, List<String> known) {
        return Stream.of(name, "task " + name, "parallel " + name)
                .filter(known::contains)
                .findFirst()
                .orElseThrow(() -> new ParameterException(
                        spec.commandLine(),
                        "The trace has no region " + name
                                + (known.isEmpty() ? "" : "; the nearest is " + Spelling.nearest(name, known))));
    }
}
