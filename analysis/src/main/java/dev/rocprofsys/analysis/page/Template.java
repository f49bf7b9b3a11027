package dev.rocprofsys.analysis.page;

import dev.rocprofsys.analysis.output.Json;
import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;

/** The page's markup, style and scripts, with room left for a run's data. */
final class Template {
    static final int MAX_BYTES = 4_900_000;

    /** Stands between the packed details of two runs. */
    static final String SEPARATOR = ",";

    /** Each is a folder that the build fills from a webjar. */
    private static final List<String> LIBRARIES = List.of("d3", "tabulator", "uplot");

    private static final List<String> STYLES =
            List.of("tabulator/tabulator.min.css", "uplot/uPlot.min.css", "page.css", "timeline.css", "tables.css");

    private static final List<String> SCRIPTS = List.of(
            "d3/d3.min.js",
            "tabulator/tabulator.min.js",
            "uplot/uPlot.iife.min.js",
            "text.js",
            "parts.js",
            "tables.js",
            "plots.js",
            "run.js",
            "selection.js",
            "lanes.js",
            "moments.js",
            "timeline.js",
            "flame-tree.js",
            "flame.js",
            "waits.js",
            "operations.js",
            "linked.js",
            "whole-run.js",
            "perfetto.js");

    private static final Pattern SOURCE_MAP = Pattern.compile("/[/*]# sourceMappingURL=.*");
    private static final Pattern SLOT = Pattern.compile("@([A-Z]+)@");

    /** Writes what is to be packed. */
    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private final String markup = resource("page.html");
    private final Map<String, String> fixed;

    /** The page's policy lets only this very script run, and nothing be fetched, whatever names the trace holds. */
    Template(String mainScript) {
        String licences = LIBRARIES.stream()
                .map(library -> "/* " + library + ":\n" + resource(library + "/LICENSE") + "*/\n")
                .collect(Collectors.joining());
        String script = licences + joined(SCRIPTS) + resource(mainScript);
        fixed = Map.of("HASH", sha256(script), "STYLE", joined(STYLES), "SCRIPT", script);
    }

    /** The summary is JSON that is safe inside a script element. The details and the trace are Base64. */
    String fill(String summary, String details, String trace) {
        Map<String, String> slots = new HashMap<>(fixed);
        slots.putAll(Map.of("SUMMARY", summary, "DETAILS", details, "TRACE", trace));
        return SLOT.matcher(markup).replaceAll(slot -> Matcher.quoteReplacement(slots.getOrDefault(slot.group(1), "")));
    }

    /** How many bytes are left for the details and the trace. */
    int roomBeside(String summary) {
        return MAX_BYTES - fill(summary, "", "").getBytes(StandardCharsets.UTF_8).length;
    }

    static String packed(Record details, Detail detail) throws IOException {
        return packed(out -> {
            Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
            Json.writeWhole(details, detail.characters(), text);
            text.flush();
        });
    }

    /** Gzip in Base64. */
    static String packed(Content content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes)) {
            content.writeTo(gzip);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    private static String joined(List<String> names) {
        return names.stream()
                .map(name -> SOURCE_MAP.matcher(resource(name)).replaceAll("") + "\n")
                .collect(Collectors.joining());
    }

    /** A browser hashes a script with its line ends made alike. */
    private static String resource(String name) {
        try (InputStream in = Template.class.getResourceAsStream(name)) {
            return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8)
                    .replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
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
