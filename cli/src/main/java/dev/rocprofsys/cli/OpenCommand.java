package dev.rocprofsys.cli;

import dev.rocprofsys.analysis.Analysis;
import dev.rocprofsys.analysis.output.AnnotatedTrace;
import dev.rocprofsys.core.Messages;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "open", description = "Shows a trace in ui.perfetto.dev, without uploading it.")
final class OpenCommand implements Callable<Integer> {
    /** The only port that the viewer's content policy lets it read traces from. */
    private static final int PORT = 9001;

    @Parameters(
            arity = "0..1",
            paramLabel = "TRACE",
            description = "A trace, or a folder to find the newest in. By default the working folder.")
    @Nullable
    Path given;

    @Option(names = "--no-browser", description = "Only print the address.")
    boolean noBrowser;

    @Option(names = "--plain", description = "Leave out the rows for the critical path and the findings.")
    boolean plain;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path trace = NewestTrace.orGiven(given);
        try (TraceServer server = serve(trace)) {
            String address = TraceServer.VIEWER + "/#!/?url=" + server.address();
            boolean opened = !noBrowser && openBrowser(address, System.getenv());
            Messages.info("Serving " + trace + " until the viewer has read it"
                    + (opened ? "" : ". Open this address; from another machine, forward port " + PORT + " first"));
            System.out.println(address);
            server.awaitDownload();
        }
        return 0;
    }

    /** The copy is deleted as soon as the server has it open. */
    private TraceServer serve(Path trace) throws IOException {
        if (plain || !Files.isRegularFile(trace)) {
            return new TraceServer(trace, PORT);
        }
        Path folder = Files.createTempDirectory("rocprofsys-open");
        Path copy = folder.resolve(trace.toFile().getName().replaceFirst("\\.gz$", ""));
        try {
            return new TraceServer(annotate(trace, copy) ? copy : trace, PORT);
        } finally {
            Files.deleteIfExists(copy);
            Files.delete(folder);
        }
    }

    /** The viewer reads more kinds of files than the report does. */
    private static boolean annotate(Path trace, Path copy) {
        try {
            Analysis analysis = Analysis.of(trace, new ReadProgress());
            AnnotatedTrace.write(analysis, analysis.report(), copy);
            return true;
        } catch (IOException | UncheckedIOException | OutOfMemoryError e) {
            Messages.warn("Showing the trace without its critical path and findings: " + e.getMessage());
            return false;
        }
    }

    private static boolean openBrowser(String address, Map<String, String> environment) {
        // Without a display, xdg-open would start a text browser, which cannot show the viewer.
        boolean hasDisplay = environment.containsKey("DISPLAY") || environment.containsKey("WAYLAND_DISPLAY");
        String usual = System.getProperty("os.name").startsWith("Mac") ? "open" : hasDisplay ? "xdg-open" : "";
        String browser = environment.getOrDefault("BROWSER", usual);
        if (browser.isEmpty()) {
            return false;
        }
        try {
            new ProcessBuilder(browser, address)
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD)
                    .start();
            return true;
        } catch (IOException absent) {
            return false;
        }
    }
}
