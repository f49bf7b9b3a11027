package dev.rocprofsys.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * One whole program, seen from outside.
 *
 * @param console its standard output and error
 */
public record Run(int exitCode, double wallMillis, long exitEpochMillis, String console, Output output) {
    private static final long TIMEOUT_SECONDS = 90;

    static Run of(Lab lab, List<String> launcher, Map<String, String> environment, List<String> arguments)
            throws IOException, InterruptedException {
        Path console = lab.newFolder().resolve("console.txt");
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString())
                .redirectErrorStream(true)
                .redirectOutput(console.toFile());
        builder.command().addAll(0, launcher);
        builder.command().addAll(arguments);
        builder.environment().putAll(environment);

        long start = System.nanoTime();
        Process process = builder.start();
        if (!process.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
            process.destroyForcibly();
        }
        int exitCode = process.waitFor();
        double wallMillis = (System.nanoTime() - start) / 1e6;
        long exitEpochMillis = System.currentTimeMillis();
        return new Run(exitCode, wallMillis, exitEpochMillis, Files.readString(console), lab.takeOutput());
    }

    public boolean succeeded() {
        return exitCode == 0;
    }

    /** For programs whose failure is a broken benchmark, and not a result. */
    public Run orThrow() {
        if (!succeeded()) {
            throw new IllegalStateException("exit code " + exitCode + ":\n" + console);
        }
        return this;
    }

    /** The first number that the console has straight after this text. */
    public double numberAfter(String text) {
        return numbersAfter(text).stream()
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("no \"" + text + "\" in:\n" + console));
    }

    public List<Double> numbersAfter(String text) {
        return Pattern.compile(Pattern.quote(text) + "([\\d.E-]+)")
                .matcher(console)
                .results()
                .map(match -> Double.valueOf(match.group(1)))
                .toList();
    }
}
