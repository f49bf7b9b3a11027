package dev.rocprofsys.analysis.timeline;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What the metadata file beside a trace adds to it.
 *
 * @param cores those that the JVM could use, or 0 if there is no such file
 * @param windowed whether recording was limited to certain times
 * @param throttledMethods traced methods that were no longer watched after some time
 */
public record Metadata(int cores, boolean windowed, List<String> throttledMethods) {
    private static final Metadata NONE = new Metadata(0, false, List.of());
    private static final String ROOT = "$.rocprofiler-systems.metadata.";
    private static final Pattern WINDOW =
            Pattern.compile("settings\\.ROCPROFSYS_TRACE_(DELAY|DURATION|PERIODS)\\.value");

    /** A merged trace has none of its own, so that of one of its programs stands in. */
    public static Metadata beside(Path trace, Timeline timeline) {
        String name = String.valueOf(trace.getFileName());
        List<String> candidates = new ArrayList<>();
        candidates.add(name.replace("perfetto-trace", "metadata").replaceFirst("\\.proto(\\.gz)?$", ".json"));
        for (int program : timeline.rootPrograms()) {
            TracedProcess process = timeline.slices().track(program).process();
            String rank = process.name().replaceFirst(".* rank ", "");
            candidates.add("metadata-" + (rank.matches("\\d{1,9}") ? rank : process.pid()) + ".json");
        }
        return candidates.stream()
                .filter(candidate -> candidate.endsWith(".json"))
                .map(trace::resolveSibling)
                .filter(Files::isRegularFile)
                .findFirst()
                .map(Metadata::read)
                .orElse(NONE);
    }

    private static Metadata read(Path file) {
        int cores = 0;
        boolean windowed = false;
        List<String> throttled = new ArrayList<>();
        try (JsonReader json = new JsonReader(Files.newBufferedReader(file))) {
            while (toNextValue(json)) {
                String path = json.getPath().replace(ROOT, "");
                if (path.equals("info.HW_CONCURRENCY")) {
                    cores = Math.max(0, json.nextInt());
                } else if (WINDOW.matcher(path).matches()) {
                    windowed |= !json.nextString().matches("[0.]*");
                } else if (path.startsWith("traced_methods.throttled[")) {
                    throttled.add(json.nextString());
                } else {
                    json.skipValue();
                }
            }
            return new Metadata(cores, windowed, throttled);
        } catch (IOException | IllegalStateException | NumberFormatException unusable) {
            // The report says that it had to do without.
            return NONE;
        }
    }

    private static boolean toNextValue(JsonReader json) throws IOException {
        while (true) {
            switch (json.peek()) {
                case BEGIN_OBJECT -> json.beginObject();
                case END_OBJECT -> json.endObject();
                case BEGIN_ARRAY -> json.beginArray();
                case END_ARRAY -> json.endArray();
                case NAME -> {
                    // Unlike skipValue, this keeps the name in the path.
                    String unused = json.nextName();
                }
                default -> {
                    return json.peek() != JsonToken.END_DOCUMENT;
                }
            }
        }
    }
}
