package dev.rocprofsys.e2e;

import dev.rocprofsys.perfetto.testing.Trace;
import java.nio.file.Path;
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

    /** The trace of a program that must succeed. */
    Trace trace(Class<?> program, String... arguments) throws Exception {
        return java(program, arguments).run().succeeded().trace();
    }
}
