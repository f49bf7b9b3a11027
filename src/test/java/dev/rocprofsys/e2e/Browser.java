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
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.PointerInput;
import org.openqa.selenium.interactions.Sequence;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Debian's Chromium, with no network but for one stand-in on this machine. */
final class Browser implements AutoCloseable {
    private static final File DRIVER = new File("/usr/bin/chromedriver");
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Path SCREENSHOTS = Jvm.AGENT_JAR.resolveSibling("screenshots");

    /** Selenium warns that it has no bindings for this browser's DevTools, which nothing here needs. */
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    private final ChromeDriver driver;

    Browser() {
        this("");
    }

    Browser(String host, int standInPort) {
        this("MAP " + host + " 127.0.0.1:" + standInPort + ", ");
    }

    private Browser(String hostRules) {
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
                        "--host-resolver-rules=" + hostRules + "MAP * ~NOTFOUND");
        options.setAcceptInsecureCerts(true);
        driver = new ChromeDriver(
                new ChromeDriverService.Builder().usingDriverExecutable(DRIVER).build(), options);
        driver.manage().timeouts().implicitlyWait(PATIENCE);
    }

    void show(Path page) {
        driver.get(page.toUri().toString());
        find("main[aria-busy=false]");
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    String text(String selector) {
        return find(selector).getText();
    }

    /** All the text in an element, also what is cut off or hidden. */
    String content(String selector) {
        return find(selector).getDomProperty("textContent");
    }

    /** The rows on the open page of a section's table, with a bar between the cells. */
    List<String> rows(String section) {
        Object rows = evaluate("[...document.querySelectorAll('" + section + " .tabulator-row')].map(row =>"
                + " [...row.querySelectorAll('.tabulator-cell')].map(cell => cell.textContent).join(' | '))");
        return ((List<?>) rows).stream().map(String::valueOf).toList();
    }

    /** Presses the first button in that part of the page whose text begins so. */
    void push(String selector, String label) {
        driver.findElements(By.cssSelector(selector + " button")).stream()
                .filter(button -> button.getDomProperty("textContent").startsWith(label))
                .findFirst()
                .map(this::centred)
                .orElseThrow(() -> new AssertionError("No button " + label + " in " + selector))
                .click();
    }

    /** Puts the mouse or a finger down at one share of an element's width, and lifts it at another. */
    void drag(PointerInput.Kind kind, String selector, double from, double to) {
        WebElement element = centred(find(selector));
        int width = element.getSize().width;
        PointerInput pointer = new PointerInput(kind, kind.name());
        PointerInput.Origin middle = PointerInput.Origin.fromElement(element);
        driver.perform(List.of(new Sequence(pointer, 0)
                .addAction(pointer.createPointerMove(Duration.ZERO, middle, (int) ((from - 0.5) * width), 0))
                .addAction(pointer.createPointerDown(0))
                .addAction(pointer.createPointerMove(Duration.ofMillis(30), middle, (int) ((to - 0.5) * width), 0))
                .addAction(pointer.createPointerUp(0))));
    }

    /** Moves the mouse to a share of an element's width. */
    void point(String selector, double share) {
        WebElement element = centred(find(selector));
        new Actions(driver, Duration.ZERO)
                .moveToElement(element, (int) ((share - 0.5) * element.getSize().width), 0)
                .perform();
    }

    /** Makes the window a touch screen of that width, or with 0 a desktop's again. */
    void emulatePhone(int width) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 2 * width, "deviceScaleFactor", 0, "mobile", width > 0));
        driver.executeCdpCommand("Emulation.setTouchEmulationEnabled", Map.of("enabled", width > 0));
    }

    void saveDownloadsIn(Path folder) {
        driver.executeCdpCommand(
                "Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", folder.toString()));
    }

    void waitUntil(BooleanSupplier condition) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            assertThat(deadline - System.nanoTime()).as("time left to wait").isPositive();
            Thread.sleep(50);
        }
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

    /** At the window's edges, the bars that stay in view would cover an element. */
    private WebElement centred(WebElement element) {
        driver.executeScript("arguments[0].scrollIntoView({ block: 'center' })", element);
        return element;
    }
}
