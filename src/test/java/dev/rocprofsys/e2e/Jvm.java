package dev.rocprofsys.e2e;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Describes a child JVM of the JDK that runs the tests. By default, each run gets an empty working folder. */
final class Jvm {
    static final Path AGENT_JAR = Path.of(System.getProperty("e2e.jars"), "rocprof-sys.jar");
    static final Path API_JAR = AGENT_JAR.resolveSibling("rocprof-sys-api.jar");
    static final Path TEST_CLASSES = Path.of(System.getProperty("e2e.classes"));
    static final Path NEIGHBOURS = TEST_CLASSES.resolveSibling("neighbours");

    private final Path folder;
    private final Map<String, String> environment = new HashMap<>();
    private final List<String> launcher = new ArrayList<>();
    private final List<String> options = new ArrayList<>();
    private final List<String> command = new ArrayList<>();
    private List<String> agents = List.of(AGENT_JAR.toString());
    private Path workingFolder;
    private long deadlineSeconds = 90;

    Jvm(Path folder) {
        this.folder = folder;
        // Nothing else is inherited, so the developer's own settings and cache play no part.
        env("PATH", System.getenv("PATH"));
        env("LC_ALL", "C.UTF-8");
        env("XDG_CACHE_HOME", System.getProperty("e2e.cache"));
        options("-Duser.home=" + folder);
    }

    /** Gives a setting through the environment, as in {@code set("use_pid", "off")}. */
    Jvm set(String setting, Object value) {
        return env("ROCPROFSYS_" + setting.toUpperCase(Locale.ROOT), value);
    }

    Jvm env(String name, Object value) {
        environment.put(name, value.toString());
        return this;
    }

    Jvm options(String... more) {
        options.addAll(List.of(more));
        return this;
    }

    Jvm classPath(Path... entries) {
        return options("-cp", Arrays.stream(entries).map(Path::toString).collect(joining(File.pathSeparator)));
    }

    /** Appends to what follows the JVM's options. */
    Jvm command(String... words) {
        command.addAll(List.of(words));
        return this;
    }

    /** Replaces the agent by one {@code -javaagent} flag for each value. */
    Jvm agents(Object... values) {
        agents = Arrays.stream(values).map(Object::toString).toList();
        return this;
    }

    Jvm withoutAgent() {
        return agents();
    }

    Jvm workingIn(Path existingFolder) {
        workingFolder = existingFolder;
        return this;
    }

    Jvm allowedSeconds(long seconds) {
        deadlineSeconds = seconds;
        return this;
    }

    /** Adds a command that runs the rest of the line. The first one added is the outermost. */
    Jvm through(String... words) {
        launcher.addAll(List.of(words));
        return this;
    }

    /** Writes past this size fail, as they do on a full disk. */
    Jvm fileSizeLimit(int bytes) {
        return through("sh", "-c", "ulimit -f " + bytes / 512 + " && exec \"$@\"", "sh");
    }

    Run run() throws IOException, InterruptedException {
        return runUntil("", child -> {});
    }

    /** Acts on the child, say by killing it, once the cue is on its stdout or stderr. */
    Run runUntil(String cue, Consumer<ProcessHandle> action) throws IOException, InterruptedException {
        Path files = Files.createTempDirectory(folder, "run");
        Path directory = workingFolder != null ? workingFolder : Files.createDirectory(files.resolve("work"));
        Path stdout = files.resolve("stdout");
        Path stderr = files.resolve("stderr");
        ProcessBuilder builder = new ProcessBuilder(commandLine())
                .directory(directory.toFile())
                .redirectOutput(stdout.toFile())
                .redirectError(stderr.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);

        Process child = builder.start();
        try {
            long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(deadlineSeconds);
            while (!(Files.readString(stdout) + Files.readString(stderr)).contains(cue)
                    && child.isAlive()
                    && System.nanoTime() < deadline) {
                Thread.sleep(10);
            }
            action.accept(child.toHandle());
            if (!child.waitFor(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                throw new AssertionError("Still running after " + deadlineSeconds + " s: " + builder.command());
            }
            return new Run(
                    child.pid(), child.exitValue(), Files.readString(stdout), Files.readString(stderr), directory);
        } finally {
            child.destroyForcibly();
        }
    }

    private List<String> commandLine() {
        List<String> line = new ArrayList<>(launcher);
        line.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        agents.forEach(agent -> line.add("-javaagent:" + agent));
        line.addAll(options);
        line.addAll(command);
        return line;
    }
}
