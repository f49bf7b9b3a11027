package dev.rocprofsys.analysis.output;

import dev.rocprofsys.analysis.Analysis;
import dev.rocprofsys.analysis.Report;
import dev.rocprofsys.analysis.timeline.Samples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes a report as one HTML file that needs nothing else, and is never larger than {@link #MAX_BYTES}. */
public final class Page {
    public static final int MAX_BYTES = 4_900_000;

    private static final int MAX_ROWS = 100;
    private static final int MAX_TEXT = 600;
    private static final int MAX_BOXES = 3000;

    /** No trace shrinks by more than this factor. */
    private static final int BEST_SHRINKING = 10;

    private static final List<String> SCRIPTS =
            List.of("d3/d3.min.js", "text.js", "tables.js", "charts.js", "flame.js", "perfetto.js", "page.js");

    /** The script's input. */
    public record Data(
            Report report,
            Charts charts,
            List<Flame> flames,
            @Nullable Experiments causal) {}

    private final byte[] html;
    private final boolean holdsTrace;

    private Page(byte[] html, boolean holdsTrace) {
        this.html = html;
        this.holdsTrace = holdsTrace;
    }

    public byte[] html() {
        return html;
    }

    /** Whether the whole trace is inside, so that sharing the page shares the trace. */
    public boolean holdsTrace() {
        return holdsTrace;
    }

    public static Page of(Analysis analysis, Report report) throws IOException {
        Charts charts = Charts.of(analysis.run());
        Experiments causal = Experiments.near(analysis.file());
        String frame = frame();
        int room = MAX_BYTES - frame.getBytes(StandardCharsets.UTF_8).length;
        // Names may be long, and escaping makes some six times as long. So only a trial tells how many fit.
        for (int shrink = 1; ; shrink *= 2) {
            int boxes = MAX_BOXES / shrink;
            List<Flame> flames = Stream.of(Samples.Source.values())
                    .flatMap(source -> Flame.of(analysis.run().timeline(), source, boxes).stream())
                    .toList();
            String json = Json.forPage(new Data(report, charts, flames, causal), MAX_ROWS / shrink, MAX_TEXT / shrink);
            int size = json.getBytes(StandardCharsets.UTF_8).length;
            if (size <= room) {
                String trace = packed(analysis.file(), room - size);
                String page = frame.replace("@TRACE@", trace).replace("@DATA@", json);
                return new Page(page.getBytes(StandardCharsets.UTF_8), !trace.isEmpty());
            }
        }
    }

    /** The policy lets only this very script run, and nothing be fetched, whatever names the trace holds. */
    private static String frame() throws IOException {
        StringBuilder script = new StringBuilder("/* D3:\n" + resource("d3/LICENSE") + "*/\n");
        for (String name : SCRIPTS) {
            script.append(resource(name)).append('\n');
        }
        String code = script.toString().replace("\r\n", "\n");
        return resource("page.html")
                .replace("@HASH@", sha256(code))
                .replace("@STYLE@", resource("page.css"))
                .replace("@SCRIPT@", code);
    }

    /** The trace as gzip in Base64, or nothing if that needs more room. */
    private static String packed(Path trace, int room) throws IOException {
        if (!Files.isRegularFile(trace) || Files.size(trace) > BEST_SHRINKING * (long) room) {
            return "";
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes)) {
            Files.copy(trace, gzip);
        }
        String text = Base64.getEncoder().encodeToString(bytes.toByteArray());
        return text.length() <= room ? text : "";
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Page.class.getResourceAsStream("page/" + name)) {
            return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private static String sha256(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
            return Base64.getEncoder().encodeToString(digest);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
