package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The page that {@code diff --html} writes, in a browser that is offline. */
class DiffPageIT {
    @Test
    void itShowsBothRunsAndWhatChanged(@TempDir Path folder) throws Exception {
        Path before = Pages.serialThenParallel(400).write(folder.resolve("before"), 4);
        Path after = Pages.serialThenParallel(1200).write(folder.resolve("after"), 4);
        try (Browser browser = new Browser()) {
            browser.show(Pages.write(folder, "diff", before, after));
            browser.screenshot("diff");

            assertThat(browser.text("h1")).isEqualTo("The later run is slower");
            assertThat(browser.text("#runs")).contains("Before", "After");
            assertThat(browser.rows("#regions")).contains("parse | +800 ms | 400 ms | 1.20 s | +200%");

            browser.find("#flame canvas").sendKeys(Keys.ARROW_DOWN);
            assertThat(browser.text("#flame .readout"))
                    .startsWith("java.lang.Thread.run")
                    .endsWith("+0 ns");
            browser.push("#methods", "Parser.parse");
            assertThat(browser.text("#flame .readout")).endsWith("Before 400 ms, after 1.20 s: +800 ms");

            browser.push("#flame", "Reset");
            assertThat(browser.evaluate("document.images.length")).isEqualTo(0L);
            assertThat(browser.complaints()).isEmpty();
            assertThat(colourOfSecondRow(browser, 0.1)).as("unchanged is grey").isEqualTo("224,226,231,255");
            assertThat(colourOfSecondRow(browser, 0.98)).as("slower is red").isEqualTo("245,138,124,255");
        }
    }

    private static Object colourOfSecondRow(Browser browser, double share) {
        return browser.evaluate("(canvas => canvas.getContext('2d').getImageData(" + share
                + " * canvas.width, 19, 1, 1).data.join())(document.querySelector('#flame canvas'))");
    }
}
