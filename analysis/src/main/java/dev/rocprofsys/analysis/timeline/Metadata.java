package dev.rocprofsys.analysis.timeline;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.rocprofsys.core.output.Facts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a trace says of its recording. The first release kept this in a metadata file beside the trace.
 *
 * @param cores those that the JVM could use, or 0 if that is unknown
 * @param windowed whether recording was limited to certain times
 * @param throttled the names of slices that were not all recorded
 */
public record Metadata(int cores, boolean windowed, List<String> throttled) {
    private static final Metadata NONE = new Metadata(0, false, List.of());
    private static final String ROOT = "$.rocprofiler-systems.metadata.";
    private static final Pattern WINDOW =
            Pattern.compile("settings\\.ROCPROFSYS_TRACE_(DELAY|DURATION|PERIODS)\\.value");

    /** A merged trace has the cores of its first program. */
    public static Metadata of(Path trace, Timeline timeline) {
        List<TracedProcess> processes = Stream.concat(
                        Arrays.stream(timeline.rootPrograms()).mapToObj(timeline.slices()::track),
                        timeline.tracks().stream())
                .map(Track::process)
                .filter(process -> !process.facts.isEmpty())
                .distinct()
                .toList();
        if (processes.isEmpty()) {
            return beside(trace, timeline);
        }
        return new Metadata(
                Math.max(
                        0,
                        facts(processes, Facts.CORES, Integer.class).findFirst().orElse(0)),
                facts(processes, Facts.WINDOWED, Boolean.class).anyMatch(Boolean::booleanValue),
                facts(processes, Facts.THROTTLED, String[].class)
                        .flatMap(Arrays::stream)
                        .filter(Objects::nonNull)
                        .distinct()
                        .sorted()
                        .toList());
    }

    private static <T> Stream<T> facts(List<TracedProcess> processes, String key, Class<T> type) {
        Gson gson = new Gson();
        return processes.stream().flatMap(process -> {
            try {
                return Stream.ofNullable(gson.fromJson(process.facts.get(key), type));
            } catch (JsonParseException damaged) {
                return Stream.empty();
            }
        });
    }

    /** A merged trace has no file of its own, so that of one of its programs stands in. */
    private static Metadata beside(Path trace, Timeline timeline) {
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
