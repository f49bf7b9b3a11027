package dev.rocprofsys.e2e;

import dev.rocprofsys.perfetto.testing.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Base of the tests that run a program under the packaged agent. A program is a class nested beside its test, or one
 * in {@code programs} if it is shared or its name matters. It sees only the test classes and the API jar.
 */
abstract class EndToEnd {
    static final long MILLISECOND = 1_000_000;

    /** A failed test leaves its files here for inspection. */
    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    Jvm java(Class<?> program, String... arguments) {
        return java().classPath(Jvm.TEST_CLASSES, Jvm.API_JAR)
                .command(program.getName())
                .command(arguments);
    }

    /** A JVM that has the agent but nothing to run yet. */
    Jvm java() {
        return new Jvm(folder);
    }

    /** A jar for {@code -javaagent} whose {@code premain} is that of a test class. */
    Path agentJar(Class<?> agent) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", agent.getName());
        Path jar = folder.resolve(agent.getSimpleName() + ".jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        return jar;
    }

    /** The trace of a program that must succeed. */
    Trace trace(Class<?> program, String... arguments) throws Exception {
        return java(program, arguments).run().succeeded().trace();
    }
}
