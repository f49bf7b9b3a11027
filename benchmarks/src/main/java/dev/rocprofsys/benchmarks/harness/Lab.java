package dev.rocprofsys.benchmarks.harness;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/** Finds the jars under test, and gives each JVM a scratch folder that is emptied as soon as it has been read. */
public final class Lab implements AutoCloseable {
    /** The size limit would drop old events, which a benchmark must tell from those that the agent could not take. */
    public static final String NO_SIZE_LIMIT = "perfetto_buffer_size_kb=16000000";

    private final Path jar;
    private final Path agent;
    private final Path scratch;

    public Lab() throws IOException, URISyntaxException {
        jar = Path.of(
                Lab.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        Path built = jar.resolveSibling("../../target/rocprof-sys.jar").normalize();
        agent = Path.of(System.getProperty("agent", built.toString())).toRealPath();
        // Beside the jar, since the system's temporary folder may be in memory.
        scratch = Files.createTempDirectory(jar.getParent(), "scratch");
    }

    /** The JVM option that starts the agent as a user would. */
    public String agent(String... settings) {
        return "-javaagent:" + agent + "=verbose=-1,output_path=" + outputFolder() + "," + String.join(",", settings);
    }

    /** The agent without its sampler, for the cost of recording alone. */
    public String recorder(String... settings) {
        return agent("use_sampling=off", String.join(",", settings));
    }

    /** The makers' library, in the version that the agent has, for {@code -agentpath}. */
    public Path asyncProfiler() throws IOException {
        String platform = System.getProperty("os.arch").equals("aarch64") ? "linux-arm64" : "linux-x64";
        try (FileSystem contents = FileSystems.newFileSystem(peer("async-profiler.jar"))) {
            Path library = contents.getPath(platform, "libasyncProfiler.so");
            return Files.copy(library, newFolder().resolve("libasyncProfiler.so"));
        }
    }

    /** Read and emptied after each run. */
    public Path outputFolder() {
        return scratch.resolve("output");
    }

    public Path agentJar() {
        return agent;
    }

    public Path peer(String name) {
        return jar.resolveSibling("peers").resolve(name);
    }

    /** A file of the project, by its path from the root. */
    public Path source(String path) {
        return jar.resolveSibling("../..").resolve(path).normalize();
    }

    public Path newFolder() throws IOException {
        return Files.createTempDirectory(scratch, "");
    }

    /** Runs a main class of this jar, which takes its parameters from system properties. */
    public Run run(Class<?> program, String... options) throws IOException, InterruptedException {
        return runThrough(List.of(), program, options);
    }

    /** As {@link #run}, with a command in front of {@code java}. */
    public Run runThrough(List<String> launcher, Class<?> program, String... options)
            throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of("-cp", jar.toString(), program.getName()));
        return Run.of(this, launcher, Map.of(), arguments);
    }

    public Run java(Map<String, String> environment, List<String> arguments) throws IOException, InterruptedException {
        return Run.of(this, List.of(), environment, arguments);
    }

    /** As {@link #java}, with a command in front. */
    public Run javaThrough(List<String> launcher, Map<String, String> environment, List<String> arguments)
            throws IOException, InterruptedException {
        return Run.of(this, launcher, environment, arguments);
    }

    /** Times a method of {@code micro} in one fork of JMH. */
    public Fork fork(Class<?> type, String method, String... options) throws IOException, RunnerException {
        return Fork.of(this, type.getName() + "." + method, options);
    }

    @Override
    public void close() throws IOException {
        delete(scratch);
    }

    Output takeOutput() throws IOException {
        Output output = Output.in(Files.createDirectories(outputFolder()));
        delete(outputFolder());
        return output;
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
