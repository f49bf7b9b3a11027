package dev.rocprofsys.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** The runtimes that the scripts in {@code .ci} install, and what tests need in order to call them. */
final class Runtimes {
    private static final Path PREFIX = Path.of("/opt/rocprof-sys-runtimes");
    static final Path SOURCES = Jvm.AGENT_JAR.resolveSibling("../src/test").normalize();

    private Runtimes() {}

    /** A file under the scripts' prefix, or an absolute one. Its absence skips the test, and in CI fails it. */
    static Path require(String file) {
        Path path = PREFIX.resolve(file);
        String reason = path + " is missing; one of .ci/install-* installs it";
        if ("true".equals(System.getenv("CI"))) {
            assertThat(path).as(reason).exists();
        }
        assumeTrue(Files.exists(path), reason);
        return path;
    }

    /** Builds a shared library from a file in {@code src/test/c}. */
    static Path compile(String compiler, String source, Path library, String... flags)
            throws IOException, InterruptedException {
        List<String> command =
                new ArrayList<>(List.of(require("/usr/bin/" + compiler).toString(), "-shared", "-fPIC"));
        command.addAll(List.of(SOURCES.resolve("c").resolve(source).toString(), "-o", library.toString()));
        command.addAll(List.of(flags));
        FakeGpus.output(command);
        return library;
    }

    /** Compiles a file under {@code src/test} that needs libraries which the build does not have. */
    static void compileJava(String source, Path classes, List<Path> libraries) {
        String classPath = libraries.stream().map(Path::toString).collect(joining(File.pathSeparator));
        StringWriter messages = new StringWriter();
        PrintWriter out = new PrintWriter(messages);
        String file = SOURCES.resolve(source).toString();
        int status = ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(out, out, "-proc:none", "-cp", classPath, "-d", classes.toString(), file);
        assertThat(status).as(messages.toString()).isZero();
    }

    static Path jarOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    /** Runs a program that makes native calls through those jars. */
    static Jvm launch(Jvm jvm, Class<?> program, Path... jars) {
        List<Path> classPath = new ArrayList<>(List.of(Jvm.TEST_CLASSES, Jvm.API_JAR));
        classPath.addAll(List.of(jars));
        return jvm.options("--enable-native-access=ALL-UNNAMED")
                .classPath(classPath.toArray(Path[]::new))
                .command(program.getName());
    }

    /** The messages that say a feature is off. */
    static List<String> refusals(Run run) {
        return run.messages().stream()
                .filter(line -> line.contains("Not recording"))
                .toList();
    }
}
