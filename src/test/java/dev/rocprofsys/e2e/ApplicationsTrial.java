package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Other people's software does what it does without the agent, with the defaults and with all its methods traced. */
@Isolated
class ApplicationsTrial extends EndToEnd {
    private static final Path BUILD = Shell.ROOT.resolve("applications/target");
    private static final String OURS = "dev.rocprofsys.applications.";
    private static final int REQUESTS = 400;

    private record Traces(Trace byDefault, Trace ofMethods) {}

    @Test
    void tomcat() throws Exception {
        Traces traces = unharmed(
                () -> application("TomcatServer")
                        .options("--add-opens=java.base/java.lang=ALL-UNNAMED")
                        .options("--add-opens=java.base/java.io=ALL-UNNAMED")
                        .options("--add-opens=java.rmi/sun.rmi.transport=ALL-UNNAMED"),
                "org.apache.*");

        assertQueued(traces.byDefault.slices().startingWith("task NioEndpoint"));
        assertThat(traces.ofMethods.slices("CoyoteAdapter.service")).isNotEmpty();
    }

    @Test
    void springBootFromNestedJars() throws Exception {
        Traces traces =
                unharmed(() -> java().command("-jar", BUILD + "/applications-boot.jar"), "org.springframework.*");

        assertThat(traces.byDefault.slices("submit").withArg("pool", "task")).hasSize(REQUESTS);
        assertThat(traces.ofMethods.slices("DispatcherServlet.doDispatch")).isNotEmpty();
    }

    @Test
    void netty() throws Exception {
        Traces traces = unharmed(() -> application("NettyServer"), "io.netty.*");

        Slices answers = traces.byDefault.slices().startingWith("task NettyServer");
        assertQueued(answers);
        assertThat(answers).hasSize(REQUESTS);
        assertThat(traces.ofMethods.slices("QueryStringDecoder.parameters")).isNotEmpty();
    }

    @Test
    void felixWithoutBootDelegation() throws Exception {
        Traces traces =
                unharmed(() -> application("FelixFramework").command(BUILD + "/lib/commons-lang3.jar"), "org.apache.*");

        assertThat(traces.byDefault.slices("task Activator.greeting")).hasSize(2);
        assertThat(traces.byDefault.slices("parallel Activator.start")).hasSize(2);
        assertThat(traces.ofMethods.slices("StringUtils.capitalize")).hasSize(2);
    }

    @Test
    void kotlinCoroutines() throws Exception {
        Traces traces = unharmed(() -> application("Coroutines"), OURS + "Coroutines,kotlinx.*");

        Slices stretches = traces.byDefault.slices().startingWith("task ");
        assertQueued(stretches);
        assertThat(stretches.names()).allMatch(name -> name.startsWith("task Coroutines$"));
        assertThat(stretches.on("database")).hasSize(20);
        long databaseBegan = stretches.on("database").get(0).start();
        assertThat(traces.byDefault.slices("submit"))
                .hasSameSizeAs(stretches)
                // Until its first thread exists, a pool has the name of its class.
                .filteredOn(submission -> submission.start() > databaseBegan
                        || !submission.stringArg("pool").equals("ThreadPoolExecutor"))
                .extracting(submission -> submission.stringArg("pool"))
                .containsOnly("Dispatchers.Default", "Dispatchers.IO", "database", "BlockingEventLoop");
        assertThat(traces.ofMethods.slices("Coroutines.tax"))
                .hasSize(20)
                .allMatch(call -> call.parent().name().equals("Coroutines.checkOut"));
    }

    @Test
    void theTestsOfCommonsLang() throws Exception {
        List<String> plain = summaryOf(testSuite().withoutAgent());

        assertThat(plain).anyMatch(line -> line.matches(".* \\d{3,} tests successful.*"));
        assertThat(summaryOf(testSuite())).isEqualTo(plain);
        assertThat(summaryOf(testSuite().set("instrument", "org.apache.commons.*")))
                .isEqualTo(plain);
    }

    /** The packages that deal in threads, reflection, stack traces and serial forms, where an agent would show. */
    private Jvm testSuite() {
        Jvm jvm = java().classPath(BUILD.resolve("suite/*"))
                .options("--add-opens=java.base/java.lang=ALL-UNNAMED", "--add-opens=java.base/java.util=ALL-UNNAMED")
                .command("org.junit.platform.console.ConsoleLauncher", "execute", "--details=summary")
                .allowedSeconds(300);
        for (String name : List.of("concurrent", "reflect", "exception", "stream", "event", "function")) {
            jvm.command("--select-package", "org.apache.commons.lang3." + name);
        }
        for (String name : List.of("ThreadUtilsTest", "SerializationUtilsTest", "ClassUtilsTest")) {
            jvm.command("--select-class", "org.apache.commons.lang3." + name);
        }
        return jvm;
    }

    /** The counts, and the tests that failed. */
    private static List<String> summaryOf(Jvm suite) throws Exception {
        Run run = suite.run();
        assertThat(run.stderr()).doesNotContain("Not recording");
        return run.stdout()
                .lines()
                .filter(line -> line.matches("\\[ +\\d+ tests .*| *MethodSource .*"))
                .toList();
    }

    private Jvm application(String name) {
        return java().classPath(BUILD.resolve("applications.jar"), BUILD.resolve("lib/*"))
                .command(OURS + name);
    }

    private static Traces unharmed(Supplier<Jvm> program, String methods) throws Exception {
        Run plain = program.get().withoutAgent().run();
        assertThat(plain.exitCode()).as(plain.stderr()).isZero();
        Run byDefault = program.get().run().behavedLike(plain);
        Run traced = program.get()
                .set("instrument", methods)
                // The newest part is as much as this JVM can load.
                .set("perfetto_buffer_size_kb", 24 * 1024)
                .allowedSeconds(600)
                .run()
                .behavedLike(plain);

        assertThat(byDefault.messages()).as("no warning").hasSize(2);
        assertThat(traced.stderr()).doesNotContain("Not recording", "was spent", "Cannot");
        return new Traces(byDefault.trace(), traced.trace());
    }

    private static void assertQueued(Slices tasks) {
        assertThat(tasks).isNotEmpty();
        for (Slice task : tasks) {
            Scenarios.assertQueuedSinceItsSubmission(task);
        }
    }
}
