package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Debian's Chromium, with no network but for one stand-in on this machine. */
final class Browser implements AutoCloseable {
    private static final File DRIVER = new File("/usr/bin/chromedriver");
    private static final Path SCREENSHOTS = Jvm.AGENT_JAR.resolveSibling("screenshots");

    /** Selenium warns that it has no bindings for this browser's DevTools, which nothing here needs. */
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    private final ChromeDriver driver;

    Browser(String host, int standInPort) {
        String reason = DRIVER + " is missing; .ci/install-browser installs it";
        if ("true".equals(System.getenv("CI"))) {
            assertThat(DRIVER).as(reason).exists();
        }
        assumeTrue(DRIVER.exists(), reason);

        SELENIUM.setLevel(Level.SEVERE);
        ChromeOptions options = new ChromeOptions()
                .setBinary("/usr/bin/chromium")
                .addArguments(
                        "--headless",
                        // CI runs as root, which the sandbox refuses.
                        "--no-sandbox",
                        "--disable-dev-shm-usage",
                        "--window-size=1200,900",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP " + host + " 127.0.0.1:" + standInPort + ", MAP * ~NOTFOUND");
        options.setAcceptInsecureCerts(true);
        driver = new ChromeDriver(
                new ChromeDriverService.Builder().usingDriverExecutable(DRIVER).build(), options);
        driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(30));
    }

    void show(Path page) {
        driver.get(page.toUri().toString());
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    String text(String selector) {
        return find(selector).getText();
    }

    Object evaluate(String expression) {
        return driver.executeScript("return " + expression);
    }

    /** Types into whatever has the focus. */
    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    void prefer(String colourScheme) {
        Map<String, String> feature = Map.of("name", "prefers-color-scheme", "value", colourScheme);
        driver.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("features", List.of(feature)));
    }

    /** Script errors, and whatever the page's policy refused, since the last call. */
    List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    /** Leaves a picture in {@code target/screenshots}, for people to look at. */
    void screenshot(String name) throws IOException {
        Files.write(
                Files.createDirectories(SCREENSHOTS).resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }

    /** Closes the windows that the page has opened. */
    void closeOtherWindows() {
        String own = driver.getWindowHandle();
        for (String window : driver.getWindowHandles()) {
            if (!window.equals(own)) {
                driver.switchTo().window(window).close();
            }
        }
        driver.switchTo().window(own);
    }

    @Override
    public void close() {
        driver.quit();
    }
}
