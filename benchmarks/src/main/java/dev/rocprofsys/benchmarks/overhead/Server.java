package dev.rocprofsys.benchmarks.overhead;

import dev.rocprofsys.benchmarks.harness.Lab;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Tomcat on loopback. It is suspended between its turns, so that its profiler costs the other servers nothing. */
public final class Server implements AutoCloseable {
    private static final String PORT = "port ";

    private final Process process;
    private final BufferedReader console;
    private final String address;

    /** A while under load. */
    public record Turn(double requestsPerSecond, double cpuMicrosPerRequest) {}

    public Server(Lab lab, Profiler profiler) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString())
                .directory(lab.newFolder().toFile())
                .redirectErrorStream(true);
        builder.command().addAll(Applications.arguments(lab, profiler, "TomcatServer", List.of("serve")));
        process = builder.start();
        console = process.inputReader(StandardCharsets.UTF_8);
        String port = console.lines()
                .filter(line -> line.startsWith(PORT))
                .findFirst()
                .orElseThrow(() -> new IOException("Tomcat did not start: " + builder.command()));
        address = "http://127.0.0.1:" + port.substring(PORT.length()) + "/items?page=1";
        signal("STOP");
    }

    public Turn load(int seconds) throws IOException, InterruptedException {
        long cpuBefore = cpuNanos();
        signal("CONT");
        String report = run("wrk", "--threads", "1", "--connections", "16", "--duration", seconds + "s", address);
        signal("STOP");
        if (report.contains("Non-2xx")) {
            throw new IOException("Tomcat failed some requests:\n" + report);
        }
        return new Turn(
                Usage.number(report, "Requests/sec: +([\\d.]+)"),
                (cpuNanos() - cpuBefore) / 1e3 / Usage.number(report, "(\\d+) requests in"));
    }

    /** Lets it exit, and returns its memory as {@link Usage} counts it. */
    public double finish() throws IOException, InterruptedException {
        signal("CONT");
        process.getOutputStream().close();
        String rest = console.lines().collect(Collectors.joining("\n"));
        return Usage.megabytes(rest);
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }

    private long cpuNanos() {
        return process.info().totalCpuDuration().orElseThrow().toNanos();
    }

    private void signal(String name) throws IOException, InterruptedException {
        run("sh", "-c", "kill -" + name + " " + process.pid());
    }

    private static String run(String... command) throws IOException, InterruptedException {
        Process tool = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(tool.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (tool.waitFor() != 0) {
            throw new IOException(command[0] + " failed: " + output);
        }
        return output;
    }
}
