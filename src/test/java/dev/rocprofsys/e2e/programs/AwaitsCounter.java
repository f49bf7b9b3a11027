package dev.rocprofsys.e2e.programs;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs until its own trace has the counter that the argument names, and then for a few samples more. */
public final class AwaitsCounter {
    private AwaitsCounter() {}

    public static void main(String... args) throws Exception {
        while (!trace().contains(args[0])) {
            Thread.sleep(50);
        }
        someSamples();
    }

    public static void someSamples() throws InterruptedException {
        Thread.sleep(500);
    }

    private static String trace() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("."))) {
            Path trace = files.filter(file -> file.toString().endsWith(".proto"))
                    .findAny()
                    .orElseThrow();
            return Files.readString(trace, StandardCharsets.ISO_8859_1);
        }
    }
}
