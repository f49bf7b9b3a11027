package dev.rocprofsys.core.output;

import dev.rocprofsys.core.AgentThread;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Has {@code export} turn the finished trace into a rocpd file, in a JVM of its own, so that this one never loads SQLite. */
public final class RocpdProcess extends AgentThread {
    /** These would give the exporting JVM the program's agents and heap size. */
    private static final List<String> JVM_OPTIONS = List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    /** Over ten times what an export takes, so that only a stalled disk reaches the limit. */
    private static final long MILLIS_PER_MB = 2_000;

    private static final long LEAST_MILLIS = 30_000;

    private final ProcessBuilder builder;
    private volatile @Nullable Process process;
    private volatile @Nullable String failure = "gave up waiting for the disk";

    private RocpdProcess(String jar, Path trace, Path output) {
        super("rocpd");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        builder = new ProcessBuilder(
                java,
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-jar",
                jar,
                "export",
                trace.toString(),
                "--format=rocpd",
                "--output=" + output);
    }

    /** Returns once the file is there. */
    public static void write(String jar, Path trace, Path output) throws IOException {
        RocpdProcess export = new RocpdProcess(jar, trace, output);
        export.start();
        if (!export.endsWithin(LEAST_MILLIS + MILLIS_PER_MB * (trace.toFile().length() >> 20))
                && export.process != null) {
            export.process.destroy();
        }
        if (export.failure != null) {
            throw new IOException(export.failure);
        }
    }

    @Override
    public void run() {
        try {
            JVM_OPTIONS.forEach(builder.environment()::remove);
            Process started = builder.redirectErrorStream(true).start();
            process = started;
            String printed = new String(started.getInputStream().readAllBytes(), Charset.defaultCharset()).strip();
            int status = started.waitFor();
            failure = status == 0
                    ? null
                    : "export ended with status " + status + ": " + printed.substring(printed.lastIndexOf('\n') + 1);
        } catch (IOException | InterruptedException | SecurityException e) {
            failure = e.toString();
        }
    }
}
