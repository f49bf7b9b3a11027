package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.rocprofsys.analysis.Analysis;
import dev.rocprofsys.analysis.Report;
import dev.rocprofsys.analysis.finding.Finding;
import dev.rocprofsys.analysis.measure.Pool;
import dev.rocprofsys.analysis.output.AnnotatedTrace;
import dev.rocprofsys.analysis.output.Summary;
import dev.rocprofsys.perfetto.testing.Sketch;
import dev.rocprofsys.perfetto.testing.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The examples, recorded with default settings, and the two commands. How true each cost is, a benchmark tells. */
class ReportIT extends EndToEnd {
    private static final Path EXAMPLES = Jvm.AGENT_JAR.resolveSibling("../examples/target/example.jar");

    @ParameterizedTest
    @CsvSource({
        "SerialPhase, SERIAL_PHASE",
        "UnevenSplit, UNEVEN_SPLIT",
        "TinyTasks, TINY_TASKS",
        "StarvedPool, STARVED_POOL",
        "BlockedCommonPool, BLOCKED_FORK_JOIN_POOL",
        "HotLock, HOT_LOCK",
        "GcPressure, GC_PRESSURE",
        "SlowChild, SLOW_CHILD"
    })
    @Tag("clock")
    void theFirstFindingNamesTheFaultAndItsPlace(String example, Finding.Kind fault) throws Exception {
        Report report = reportOn(example);

        assertThat(report.findings()).as(Summary.of(report)).first().satisfies(finding -> {
            assertThat(finding.kind()).isEqualTo(fault);
            assertThat(finding.place()).anyMatch(frame -> frame.contains("faults." + example));
        });
    }

    @Test
    @Tag("clock")
    void theBundledExamplesSlowShelfIsOnTheTimeline() throws Exception {
        Run run = java().command("-jar", EXAMPLES.toString()).run().succeeded();
        command("report", run.traceFile().toString(), "--annotate", "shown.proto")
                .succeeded();
        Trace shown = Trace.load(folder.resolve("shown.proto"));

        assertThat(shown.slices().inCategory("report").names())
                .contains("The stage on \"network reader\" holds up the others", "read", "on the critical path");
        assertThat(Analysis.of(folder.resolve("shown.proto"), share -> {})
                        .report()
                        .criticalPath())
                .isEqualTo(Analysis.of(run.traceFile(), share -> {}).report().criticalPath());
    }

    @Test
    @Tag("clock")
    void aHealthyProgramGetsNone() throws Exception {
        Report report = reportOn("HotLock", "fixed");

        assertThat(report.findings()).as(Summary.of(report)).isEmpty();
    }

    @Test
    void reportTakesTheNewestTraceAndARegion() throws Exception {
        sketch("run", 1000);

        assertThat(command("report").succeeded().stdout()).startsWith("app: 1.00 s on 2 cores");
        assertThat(command("report", "--html", "page.html").succeeded().stderr())
                .contains("holds the whole trace");
        JsonObject json = JsonParser.parseString(command("report", "--json", "--region", "Load")
                        .succeeded()
                        .stdout())
                .getAsJsonObject();
        assertThat(json.getAsJsonObject("region").get("name").getAsString()).isEqualTo("task Load");
    }

    @Test
    void badInputGetsOneLine() throws Exception {
        Files.writeString(folder.resolve("notes.txt"), "Not a trace at all.\n");
        sketch("run", 1000);

        Run notATrace = command("report", "notes.txt");
        assertThat(notATrace.exitCode()).isEqualTo(1);
        assertThat(notATrace.stderr().lines()).singleElement().asString().endsWith("is not a Perfetto trace");

        Run noSuchRegion = command("report", "--region", "task Lode");
        assertThat(noSuchRegion.exitCode()).isEqualTo(2);
        assertThat(noSuchRegion.stderr()).contains("the nearest is task Load");
    }

    @ParameterizedTest
    @CsvSource({"--annotate, kept.proto", "--annotate, kept", "--html, kept.proto.gz", "--html, kept.pftrace"})
    void aFlagThatIsTakenForASwitchOverwritesNoTrace(String flag, String name) throws Exception {
        sketch("run", 1000);
        Path kept = Files.writeString(folder.resolve(name), "kept");

        Run refused = command("report", flag, name);

        assertThat(refused.exitCode()).isEqualTo(2);
        assertThat(refused.stderr()).contains(flag + " takes", name);
        assertThat(kept).hasContent("kept");
    }

    @Test
    void anAnnotatedTraceThatFailsLeavesNoFile() throws Exception {
        Path trace = Pages.serialThenParallel(100).write(folder.resolve("run"), 2);
        Analysis analysis = Analysis.of(trace, share -> {});
        Report report = analysis.report();
        Path out = Files.createDirectory(folder.resolve("out"));
        Files.delete(trace);

        assertThatIOException().isThrownBy(() -> AnnotatedTrace.write(analysis, report, out.resolve("shown.proto")));
        assertThat(out).isEmptyDirectory();
    }

    @Test
    void aPageReplacesTheOldOneWholeAndCanGoToADevice() throws Exception {
        sketch("run", 1000);
        Path page = Files.writeString(folder.resolve("page.html"), "old");
        Path sameBytes = Files.createLink(folder.resolve("old.html"), page);
        Path link = Files.createSymbolicLink(folder.resolve("link.html"), page);

        command("report", "--html", "link.html").succeeded();
        command("report", "--html", "/dev/null").succeeded();

        assertThat(sameBytes).as("never written in place").hasContent("old");
        assertThat(link).isSymbolicLink();
        assertThat(page).content().contains("</html>");
    }

    @ParameterizedTest
    @CsvSource({"report pipe --annotate out", "diff pipe run --html out", "diff run pipe --html out"})
    void whatReadsATraceTwiceRefusesAPipe(String words) throws Exception {
        sketch("run", 1000);
        assertThat(new ProcessBuilder("mkfifo", folder + "/pipe").start().waitFor())
                .isZero();

        Run refused = command(words.split(" ", -1));

        assertThat(refused.exitCode()).isEqualTo(1);
        assertThat(refused.stderr().lines()).singleElement().asString().contains("twice", "pipe is not a regular file");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void diffFailsOnlyAboveItsLimit() throws Exception {
        sketch("before", 1000);
        sketch("after", 1200);

        assertThat(command("diff", "before", "after", "--fail-above", "25")
                        .succeeded()
                        .stdout())
                .containsPattern("task Load +1.00 s +1.20 s +\\+200 ms +\\+20.0%");
        Run slower = command("diff", "before", "after", "--fail-above", "15");
        assertThat(slower.exitCode()).isEqualTo(1);
        assertThat(slower.stderr()).contains("task Load +20.0%");

        Files.write(folder.resolve("empty.proto"), new byte[0]);
        Run partial = command("diff", "before", "empty.proto", "--fail-above", "15");
        assertThat(partial.exitCode()).isEqualTo(1);
        assertThat(partial.stderr()).contains("Too partial");
    }

    /** Twenty virtual workers are idle while main sleeps. */
    static class IdleVirtualPool {
        public static void main(String[] args) throws Exception {
            Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
            ExecutorService pool =
                    Executors.newFixedThreadPool(20, (ThreadFactory) Class.forName("java.lang.Thread$Builder")
                            .getMethod("factory")
                            .invoke(builder));
            for (int i = 0; i < 20; i++) {
                pool.execute(() -> {});
            }
            Thread.sleep(1_000);
            if (args[0].equals("end")) {
                pool.shutdown();
                pool.awaitTermination(1, TimeUnit.MINUTES);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"end", "stay"})
    @EnabledForJreRange(min = JRE.JAVA_21)
    void idleVirtualThreadsNeedNoCores(String workers) throws Exception {
        Run run = java(IdleVirtualPool.class, workers).run().succeeded();
        Report report = Analysis.of(run.traceFile(), share -> {}).report();

        assertThat(report.scaling().get(0).cores()).isOne();
        assertThat(report.scaling().get(0).wallNs()).isLessThan(3 * report.wallNs());
        // The JDK starts a thread of its own within the first submission, which must not name the pool.
        assertThat(report.pools()).map(Pool.Figures::name).containsExactly("ThreadPoolExecutor");
    }

    /** On any machine the JVM is told of two cores, so that the examples have the same size everywhere. */
    private Report reportOn(String example, String... arguments) throws Exception {
        Run run = java().options("-XX:ActiveProcessorCount=2", "-Dsize=0.5")
                .classPath(EXAMPLES)
                .command("dev.rocprofsys.example.faults." + example)
                .command(arguments)
                .run()
                .succeeded();
        return Analysis.of(run.traceFile(), share -> {}).report();
    }

    private void sketch(String subfolder, int millis) throws IOException {
        Sketch sketch = new Sketch();
        sketch.program("app", 0, millis).slice("task", "task Load", 0, millis);
        sketch.write(folder.resolve(subfolder), 2);
    }

    private Run command(String... words) throws Exception {
        return java().withoutAgent()
                .workingIn(folder)
                .command("-jar", Jvm.AGENT_JAR.toString())
                .command(words)
                .run();
    }
}
