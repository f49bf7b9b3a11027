package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The page's hand-over to Perfetto, against a page on loopback that speaks Perfetto's protocol. */
class PerfettoButtonIT {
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
        trace = Pages.serialThenParallel(1200).write(folder.resolve("trace"), 4);
        page = Pages.write(folder, "report", trace);
    }

    @AfterAll
    static void stop() {
        try (PerfettoStandIn server = perfetto;
                Browser open = browser) {}
    }

    @AfterEach
    void nothingWentWrong() {
        browser.closeOtherWindows();
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void theButtonHandsTheTraceToPerfetto() throws Exception {
        browser.show(page);
        browser.press(Keys.TAB, Keys.ENTER);

        assertThat(new GZIPInputStream(new ByteArrayInputStream(perfetto.nextTrace())))
                .hasBinaryContent(Files.readAllBytes(trace));
    }

    @Test
    void offlineThePageSaysWhatToDoAndSavesTheTrace() throws Exception {
        Path saved = Files.createDirectory(folder.resolve("saved")).resolve(trace.getFileName());
        try (Browser offline = new Browser()) {
            offline.saveDownloadsIn(saved.getParent());
            offline.show(page);
            offline.push("#open", "Open in Perfetto");
            offline.waitUntil(() -> offline.text("#open p").contains("does not answer"));
            assertThat(offline.text("#open p")).contains("Save the trace");

            offline.closeOtherWindows();
            offline.push("#open", "Save the trace");
            offline.waitUntil(() -> saved.toFile().length() > 0);
        }
        assertThat(saved).hasSameBinaryContentAs(trace);
    }

    @Test
    void aTraceTooLargeForThePageIsAskedForAndCanBeChosenAgain() throws Exception {
        // Noise does not shrink, and reads as the damaged end of the trace.
        byte[] large = new byte[5_000_000];
        new Random(1).nextBytes(large);
        byte[] start = Files.readAllBytes(trace);
        System.arraycopy(start, 0, large, 0, start.length);
        Path file = Files.write(folder.resolve("large.proto"), large);
        browser.show(Pages.write(folder, "report", file));

        assertThat(browser.text("#notes")).contains("cut or damaged");
        assertThat(browser.text("#open")).contains("asks for large.proto");
        browser.find("#open input").sendKeys(trace.toString());
        assertThat(perfetto.nextTrace()).isEqualTo(start);

        browser.closeOtherWindows();
        assertThat(browser.text("#open")).contains("Choose another file");
        browser.find("#open input").sendKeys(file.toString());
        assertThat(perfetto.nextTrace()).isEqualTo(large);
    }
}
