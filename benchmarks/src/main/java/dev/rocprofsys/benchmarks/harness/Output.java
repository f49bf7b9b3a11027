package dev.rocprofsys.benchmarks.harness;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What the agent left in a folder. Both figures are 0 where it did not run. */
public record Output(long traceBytes, long droppedEvents) {
    static Output in(Path folder) throws IOException {
        long traceBytes = 0;
        long droppedEvents = 0;
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString();
                if (name.endsWith(".proto")) {
                    traceBytes += Files.size(file);
                } else if (name.startsWith("metadata")) {
                    droppedEvents += droppedEvents(Files.readString(file));
                }
            }
        }
        return new Output(traceBytes, droppedEvents);
    }

    public double traceMegabytes() {
        return traceBytes / 1e6;
    }

    private static long droppedEvents(String metadata) {
        return JsonParser.parseString(metadata)
                .getAsJsonObject()
                .getAsJsonObject("rocprofiler-systems")
                .getAsJsonObject("metadata")
                .getAsJsonObject("losses")
                .get("dropped_events")
                .getAsLong();
    }
}
