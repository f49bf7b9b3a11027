package dev.rocprofsys.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.programs.BlockingService;
import java.io.IOException;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * One recorded run of {@link BlockingService}, with a {@code wrk} for each path.
 *
 * @param reports what each {@code wrk} printed
 */
record ServedLoad(Path trace, List<String> reports) {
    static ServedLoad of(Lab lab, int micros, int connections, int seconds, String... paths)
            throws IOException, InterruptedException {
        Path folder = lab.newFolder();
        Process server = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-javaagent:" + lab.agentJar() + "=verbose=-1,output_path=" + folder,
                        "-Dmicros=" + micros,
                        "-cp",
                        System.getProperty("java.class.path"),
                        BlockingService.class.getName())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            String address = "http://127.0.0.1:" + server.inputReader(UTF_8).readLine();
            // The first request loads the server's classes, and wrk makes up a sample for each that the stall has cost.
            URI.create(address + "/stock")
                    .toURL()
                    .openConnection(Proxy.NO_PROXY)
                    .getInputStream()
                    .close();
            List<Process> clients = new ArrayList<>();
            for (String path : paths) {
                clients.add(new ProcessBuilder(
                                "wrk", "--latency", "-t1", "-c" + connections, "-d" + seconds, address + path)
                        .start());
            }
            List<String> reports = new ArrayList<>();
            for (Process client : clients) {
                reports.add(new String(client.getInputStream().readAllBytes(), UTF_8));
            }
            server.getOutputStream().close();
            server.waitFor();
            return new ServedLoad(folder, reports);
        } finally {
            server.destroyForcibly();
        }
    }

    static Run command(Lab lab, String... words) throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>(
                List.of("-XX:TieredStopAtLevel=1", "-jar", lab.agentJar().toString()));
        arguments.addAll(List.of(words));
        return lab.java(Map.of(), arguments);
    }
}
