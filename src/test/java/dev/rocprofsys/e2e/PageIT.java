package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.perfetto.testing.Sketch;
import dev.rocprofsys.perfetto.testing.Sketch.Row;
import dev.rocprofsys.perfetto.testing.Sketch.Span;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The page that the packaged jar writes, in a browser that is offline. */
class PageIT {
    private static final String HOSTILE = "</script><img src=x onerror=alert(1)>";

    @TempDir
    static Path folder;

    private static Path trace;
    private static Path page;
    private static PerfettoStandIn perfetto;
    private static Browser browser;

    @BeforeAll
    static void start() throws Exception {
        perfetto = new PerfettoStandIn(folder);
        browser = new Browser(PerfettoStandIn.HOST, perfetto.port());
        trace = sketch().write(folder.resolve("trace"), 4);
        writeExperiments(Files.createDirectory(trace.resolveSibling("causal")));
        page = pageOf(trace);
    }

    @AfterAll
    static void stop() {
        try (PerfettoStandIn server = perfetto;
                Browser open = browser) {}
    }

    @BeforeEach
    void show() {
        browser.prefer("light");
        browser.show(page);
    }

    @AfterEach
    void nothingWentWrong() {
        browser.closeOtherWindows();
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void findingsComeFirstAndEveryPartIsDrawn() {
        assertThat(browser.evaluate("[...document.querySelectorAll('section')].map(part => part.id).join(' ')"))
                .isEqualTo("findings busy path methods regions pools flame causal hottest gc gpus counters");
        assertThat(browser.text("#findings article"))
                .contains("45% of the run", "The serial phase \"parse\" leaves cores idle", "Parser.parse:12");
        assertThat(browser.text("#path tbody tr")).contains("parse", "1.20 s", "60%");
        assertThat(browser.text("#counters figure")).contains("GPU GFX Busy [0]", "peak 90.0");
        assertThat(browser.find("#causal svg").getDomAttribute("aria-label")).isEqualTo("50% faster gains 25.0%");
        assertThat(browser.text("#causal .verdict")).contains("50% faster raises throughput by 33%");
        assertThat(browser.text("main")).doesNotContain("NaN", "undefined", "null");
    }

    @Test
    void namesStayText() {
        for (String part : new String[] {"h1", "#path", "#pools", "#flame", "#causal", "#gc", "#gpus"}) {
            assertThat(browser.find(part).getDomProperty("textContent")).contains(HOSTILE);
        }
        assertThat(browser.evaluate("document.images.length")).isEqualTo(0L);
    }

    @Test
    void itFollowsTheColourScheme() throws IOException {
        browser.screenshot("light");
        assertThat(browser.find("section").getCssValue("background-color")).isEqualTo("rgba(255, 255, 255, 1)");

        browser.prefer("dark");
        browser.screenshot("dark");
        assertThat(browser.find("section").getCssValue("background-color")).isEqualTo("rgba(27, 32, 41, 1)");
        assertThat(browser.find("h1").getCssValue("color")).isEqualTo("rgba(231, 234, 240, 1)");
    }

    @Test
    void theKeyboardReadsTheChart() {
        browser.press(Keys.TAB, Keys.TAB, Keys.ARROW_RIGHT);
        assertThat(browser.text("#busy .readout")).endsWith("1.00 busy threads, path in parse");

        browser.press(Keys.END);
        assertThat(browser.text("#busy .readout")).contains("4.00 busy threads");
    }

    @Test
    void theKeyboardZoomsTheFlameGraphAndChangesItsSource() {
        browser.find("#flame button:last-child").sendKeys(Keys.TAB);
        browser.press(Keys.ARROW_DOWN, Keys.ARROW_RIGHT, Keys.ENTER);
        assertThat(browser.text("#flame .readout")).isEqualTo("a.Main.main: 1.20 s (27%)");
        assertThat(browser.text(".flame")).contains("Parser.parse").doesNotContain("Job.score");

        browser.press(Keys.ESCAPE);
        assertThat(browser.text(".flame")).contains("Job.score");

        browser.find("#flame button:last-child").sendKeys(Keys.ENTER);
        assertThat(browser.text("#flame .readout")).isEqualTo("all: 1.20 GB (100%)");
    }

    @Test
    void theButtonHandsTheTraceToPerfetto() throws Exception {
        browser.press(Keys.TAB, Keys.ENTER);

        assertThat(new GZIPInputStream(new ByteArrayInputStream(perfetto.nextTrace())))
                .hasBinaryContent(Files.readAllBytes(trace));
    }

    @Test
    void aTraceTooLargeForThePageIsAskedFor() throws Exception {
        // Noise does not shrink, and reads as the damaged end of the trace.
        byte[] large = new byte[5_000_000];
        new Random(1).nextBytes(large);
        byte[] start = Files.readAllBytes(trace);
        System.arraycopy(start, 0, large, 0, start.length);
        Path file = Files.write(folder.resolve("large.proto"), large);
        browser.show(pageOf(file));

        assertThat(browser.text("#notes")).contains("cut or damaged");
        assertThat(browser.text("#open")).contains("asks for large.proto");
        browser.find("#open input").sendKeys(file.toString());
        assertThat(perfetto.nextTrace()).isEqualTo(large);
    }

    @Test
    void anEmptyTraceSaysSo() throws Exception {
        browser.show(pageOf(Files.createFile(folder.resolve("empty.proto"))));

        assertThat(browser.text("main")).isEqualTo("What the trace lacks\nThe trace has no slices.");
    }

    private static Path pageOf(Path file) throws Exception {
        return new Jvm(folder)
                .withoutAgent()
                .command("-jar", Jvm.AGENT_JAR.toString(), "report", file.toString(), "--html", "page.html")
                .run()
                .succeeded()
                .directory()
                .resolve("page.html");
    }

    /** A serial phase of 1.2 s, and then a parallel region of 0.8 s on four workers. */
    private static Sketch sketch() {
        Sketch sketch = new Sketch();
        Row main = sketch.program(HOSTILE, 0, 2000);
        main.region("parse", 0, 1200);
        main.compute(0, 1200, "a.Main.main:5", "a.Parser.parse:12", HOSTILE);
        main.sample("alloc", 0, 1200, "a.Main.main:5", "a.Parser.parse:12", "new " + HOSTILE);
        Span region = main.slice("ompt", "parallel Main.score", 1200, 2000).with("parallelism", 4);
        for (int i = 0; i < 4; i++) {
            Row worker = main.thread("worker-" + i).compute(1200, 2000, "a.Job.score:7");
            Span task = worker.slice("ompt", "task " + HOSTILE, 1200, 2000).after(region);
            if (i == 0) {
                main.await("ForkJoinTask.join", 1200.01, 2000, task);
            }
        }
        main.submit(HOSTILE, 10, main.thread("logger"), "Flush", 11, 12);
        main.track("queue").slice("opencl", HOSTILE, 1300, 1900);
        main.counter("GPU GFX Busy [0] (S)", "%", 0, 0, 1250, 5, 1500, 90, 2000, 10);
        return sketch;
    }

    /** At a speedup of a half, the same progress takes three quarters of the time. */
    private static void writeExperiments(Path causal) throws IOException {
        String experiment = "experiment\tselected=" + HOSTILE + "\tspeedup=%s\tduration=%d\n"
                + "throughput-point\tname=request\tdelta=100\n";
        String both = experiment.formatted("0.00", 100_000_000) + experiment.formatted("0.50", 75_000_000);
        Files.writeString(causal.resolve("experiments.coz"), both.repeat(5));
    }
}
