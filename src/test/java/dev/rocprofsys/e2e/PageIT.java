package dev.rocprofsys.e2e;

import static dev.rocprofsys.e2e.Pages.HOSTILE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.openqa.selenium.interactions.PointerInput.Kind.MOUSE;
import static org.openqa.selenium.interactions.PointerInput.Kind.TOUCH;

import dev.rocprofsys.perfetto.testing.Sketch;
import dev.rocprofsys.perfetto.testing.Sketch.Row;
import dev.rocprofsys.perfetto.testing.Sketch.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The page that {@code report --html} writes, in a browser that is offline. */
class PageIT {
    private static final String BUSY = "#timeline .busy .track";
    private static final String PATH = "#timeline .critical .track";

    @TempDir
    static Path folder;

    private static Path page;
    private static Browser browser;

    @BeforeAll
    static void start() throws Exception {
        browser = new Browser();
        Path trace = Pages.serialThenParallel(1200).write(folder.resolve("trace"), 4);
        writeExperiments(Files.createDirectory(trace.resolveSibling("causal")));
        page = Pages.write(folder, "report", trace);
    }

    @AfterAll
    static void stop() {
        try (Browser open = browser) {}
    }

    @BeforeEach
    void show() {
        browser.prefer("light");
        browser.emulatePhone(0);
        browser.show(page);
    }

    @AfterEach
    void nothingWentWrong() {
        assertThat(browser.content("main")).doesNotContain("NaN", "undefined", "null");
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void findingsComeFirstAndEveryPartIsDrawnWithNamesAsText() {
        assertThat(browser.evaluate("[...document.querySelectorAll('section')].map(part => part.id).join(' ')"))
                .isEqualTo("findings scaling notes timeline waits path hottest flame threads pools tasks"
                        + " methods regions gc causal gpus counters");
        assertThat(browser.text("#findings article"))
                .contains("to gain, 45% of the run", "\"parse\"", "Parser.parse:12");
        assertThat(browser.find("#scaling .plot").getDomAttribute("aria-label")).contains("4 cores: 2.0");
        assertThat(browser.text("#timeline .legend")).contains("running", "waiting for other work", "critical path");
        assertThat(browser.rows("#path").get(0)).isEqualTo("parse | 1.20 s | 60% | main");
        assertThat(browser.rows("#waits")).containsExactly("main | 800 ms | worker | ForkJoinTask.join | ");
        assertThat(browser.text("#counters figure")).contains("GPU GFX Busy [0]", "peak 90.0");
        assertThat(browser.find("#causal .plot").getDomAttribute("aria-label")).isEqualTo("50% faster gains 25.0%");
        assertThat(browser.text("#causal .verdict")).contains("50% faster raises throughput by 33%");

        for (String part : new String[] {"h1", "#timeline", "#path", "#pools", "#tasks", "#causal", "#gc", "#gpus"}) {
            assertThat(browser.content(part)).contains(HOSTILE);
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
    }

    @Test
    void draggingOverAStretchFiltersTheRest() {
        browser.drag(MOUSE, BUSY, 0.1, 0.5);

        assertThat(browser.rows("#path"))
                .singleElement()
                .asString()
                .startsWith("parse")
                .contains("100%");
        assertThat(browser.rows("#hottest")).singleElement().asString().startsWith("Parser.parse");
        assertThat(browser.rows("#waits")).isEmpty();
        assertThat(browser.text("#flame .readout")).matches("all: (79|80|81)0 ms \\(100%\\)");

        browser.push("#selection", "Show everything");
        assertThat(browser.rows("#hottest")).containsExactly("Job.score | 3.20 s", "Parser.parse | 1.20 s");
    }

    @Test
    void aThreadOrAFindingFiltersTheRest() {
        browser.push("#timeline", "worker-2");
        assertThat(browser.rows("#hottest")).containsExactly("Job.score | 800 ms");
        browser.push("#selection", "worker-2");
        assertThat(browser.rows("#hottest")).hasSize(2);

        browser.push("#findings", "Show where");
        assertThat(browser.rows("#hottest")).containsExactly("Parser.parse | 1.20 s");
    }

    @Test
    void pointingReadsThePathAndTheLanes() {
        browser.point(PATH, 0.8);
        assertThat(browser.text("#timeline .readout"))
                .contains("4.00 busy threads", "on worker-0", "from 1.20 s to 2.00 s", "after \"parse\" on main")
                .endsWith("main waits for it in ForkJoinTask.join.");

        browser.point("#timeline .lane .track", 0.8);
        assertThat(browser.text("#timeline .readout"))
                .endsWith("main: 100% waiting for other work in ForkJoinTask.join, held up by worker-0.");
    }

    @Test
    void theKeyboardReadsAndSelects() {
        browser.find("#timeline .surface").sendKeys(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
        assertThat(browser.text("#timeline .readout")).contains("1.00 busy threads", "\"parse\" on main");
        browser.find("#timeline .surface").sendKeys(Keys.chord(Keys.SHIFT, Keys.ARROW_RIGHT));
        assertThat(browser.text("#selection")).contains("80.0 ms to 124 ms");
        browser.press(Keys.ESCAPE, Keys.END, Keys.ARROW_DOWN);
        assertThat(browser.text("#selection")).startsWith("Showing the whole run");
        assertThat(browser.text("#timeline .readout")).contains("main: 100% waiting");
    }

    @Test
    void theFlameGraphSearchesZoomsAndTurnsOver() {
        browser.find("#flame input[type=search]").sendKeys("parser");
        assertThat(browser.text("#flame .matches")).isEqualTo("Found in 1.20 s (27%)");
        browser.find("#flame canvas").sendKeys(Keys.ARROW_DOWN, Keys.ARROW_RIGHT, Keys.ENTER);
        browser.point("#flame canvas", 0.1);
        assertThat(browser.text("#flame .readout")).isEqualTo("a.Main.main: 1.20 s (27%)");

        browser.push("#hottest", "Job.score");
        assertThat(browser.text("#flame .matches")).isEqualTo("Found in 3.20 s (73%)");
        browser.find("#flame canvas").sendKeys(Keys.ARROW_DOWN);
        assertThat(browser.text("#flame .readout")).as("its caller").startsWith("java.lang.Thread.run");

        browser.push("#flame", "Reset");
        assertThat(browser.text("#flame .matches")).isEmpty();
        browser.find("#flame input[type=checkbox]").sendKeys(" ");
        browser.find("#flame canvas").sendKeys(Keys.ARROW_DOWN);
        assertThat(browser.text("#flame .readout")).startsWith("a.Job.score");
        browser.push("#flame", "Allocation");
        assertThat(browser.text("#flame .readout")).isEqualTo("all: 1.20 GB (100%)");
    }

    @Test
    void aPoolShowsItsTasksAndAColumnSorts() {
        assertThat(browser.rows("#pools").get(0)).as("the worst queue wait").startsWith("mail | 5.00 ms");
        browser.push("#pools", HOSTILE);
        assertThat(browser.rows("#tasks")).hasSize(2).first().asString().startsWith("task Rotate | 3.00 ms | 1");

        browser.push("#tasks .tabulator-header", "Task");
        assertThat(browser.rows("#tasks").get(0)).startsWith("task Flush");
    }

    @Test
    void aPhoneShowsNamesAndTimesAndFollowsTheFinger() throws IOException {
        browser.emulatePhone(390);
        browser.show(page);

        assertThat(browser.evaluate("document.documentElement.scrollWidth")).isEqualTo(390L);
        assertThat(browser.evaluate("[...document.querySelectorAll('[tabulator-field=c0], [tabulator-field=c1]')]"
                        + ".every(cell => cell.getBoundingClientRect().right < 390)"))
                .isEqualTo(true);
        browser.drag(TOUCH, PATH, 0.8, 0.8);
        assertThat(browser.text("#timeline .readout")).contains("4.00 busy threads");
        browser.drag(TOUCH, BUSY, 0.1, 0.5);
        browser.screenshot("phone");
        assertThat(browser.rows("#hottest")).singleElement().asString().startsWith("Parser.parse");
    }

    @Test
    void anOperationFiltersTheRestAndASlowOneIsAWaterfall() throws Exception {
        Sketch sketch = new Sketch();
        Row main = sketch.program("shop", 0, 1000).compute(0, 100, "a.Shop.warmUp");
        Row helper = main.thread("helper").compute(520, 800, "a.Prices.load");
        main.region("checkout", 200, 300);
        main.region("checkout", 400, 900);
        Span prices = main.submit("pool", 450, helper, "Prices", 520, 800);
        main.await("Future.get", 460, 801, prices);
        browser.show(Pages.write(folder, "report", sketch.write(folder.resolve("shop"), 4), "--region", "checkout"));

        assertThat(browser.text("#waterfall"))
                .contains("A slow checkout", "took 500 ms")
                .containsSubsequence("Future.get", "341 ms", "queued: task Prices", "70.0 ms", "280 ms, on helper");
        assertThat(browser.rows("#average").get(0)).isEqualTo("CPU in Prices.load | 270 ms");
        browser.push("#operations", "checkout");
        assertThat(browser.rows("#hottest")).containsExactly("Prices.load | 280 ms");
    }

    @Test
    void eachOfAThousandThreadsCanBeChosen() throws Exception {
        Sketch sketch = new Sketch();
        Row main = sketch.program("crowd", 0, 2000);
        for (int i = 1; i <= 1000; i++) {
            main.submit("pool", 0, main.thread("worker-" + i).sample("cpu", i, i + 20, "a.Job.m" + i), "Job", i, 2 * i);
        }
        browser.show(Pages.write(folder, "report", sketch.write(folder.resolve("crowd"), 4)));

        assertThat(browser.content("#timeline")).contains("pool (1,000)").doesNotContain("worker-");
        browser.push("#threads .tabulator-header", "Thread");
        browser.push("#threads", "worker-7");
        assertThat(browser.rows("#hottest")).containsExactly("Job.m7 | 20.0 ms");
        assertThat(browser.content("#timeline")).contains("worker-7");
        browser.find("#timeline .toggle").sendKeys(Keys.ENTER);
        assertThat(browser.content("#timeline")).contains("worker-1000");
    }

    @Test
    void aTableThatIsCutSaysSoAndItsTotalIsWhole() throws Exception {
        Sketch sketch = new Sketch();
        Row main = sketch.program("shop", 0, 3000);
        main.sleep(0, 3000, "a.Shop.main");
        Row requests = main.track("Requests");
        for (int i = 0; i < 260; i++) {
            requests.slice("http", "GET /" + i / 2, 10 * i, 10 * i + 5);
        }
        browser.show(Pages.write(folder, "report", sketch.write(folder.resolve("routes"), 4)));

        assertThat(browser.text("main")).containsPattern("Requests\\s+260|260\\s+Requests");
        assertThat(browser.text("#operations .cut")).contains("the first 100 of 130");
        assertThat(browser.text("#average .cut")).isEmpty();
    }

    @Test
    void anEmptyTraceSaysSo() throws Exception {
        browser.show(Pages.write(folder, "report", Files.createFile(folder.resolve("empty.proto"))));

        assertThat(browser.text("main")).isEqualTo("About this trace\nThe trace has no slices.");
    }

    /** At a speedup of a half, the same progress takes three quarters of the time. */
    private static void writeExperiments(Path causal) throws IOException {
        String experiment = "experiment\tselected=" + HOSTILE + "\tspeedup=%s\tduration=%d\n"
                + "throughput-point\tname=request\tdelta=100\n";
        String both = experiment.formatted("0.00", 100_000_000) + experiment.formatted("0.50", 75_000_000);
        Files.writeString(causal.resolve("experiments.coz"), both.repeat(5));
    }
}
