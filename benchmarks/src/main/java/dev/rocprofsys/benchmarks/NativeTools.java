package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Builds and runs the C programs in {@code src/test/c}. */
final class NativeTools {
    private NativeTools() {}

    static void compile(Lab lab, String source, Path result, String... flags) throws IOException, InterruptedException {
        Path folder = lab.source("src/test/c");
        List<String> command = new ArrayList<>(
                List.of("gcc", "-O2", "-I" + folder, folder.resolve(source).toString(), "-o", result.toString()));
        command.addAll(List.of(flags));
        output(command);
    }

    static String output(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IllegalStateException(command + " failed:\n" + output);
        }
        return output;
    }
}
