package dev.platen.surveys;

import static org.awaitility.Awaitility.await;

import dev.platen.testing.Chromium;
import dev.platen.testing.PlatenClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeOptions;

/** Runs one Chromium for each test class. */
abstract class BrowserTestBase {

    static final Duration TIMEOUT = Duration.ofSeconds(30);

    @TempDir
    static Path downloadDirectory;

    static ChromeDriver browser;

    @BeforeAll
    static void startBrowser() {
        // As after an eviction from that cache, Back then loads the page again and restores its fields.
        ChromeOptions options = new ChromeOptions().addArguments("--disable-features=BackForwardCache");
        options.setExperimentalOption("prefs", Map.of("download.default_directory", downloadDirectory.toString()));
        browser = Chromium.start(options);
    }

    @AfterAll
    static void stopBrowser() {
        if (browser != null) {
            browser.quit();
        }
    }

    static WebElement findElement(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    static String getValue(String selector) {
        return findElement(selector).getDomProperty("value");
    }

    static void click(String selector) {
        findElement(selector).click();
    }

    /** Appends {@code text} in one input event, as a paste does. */
    static void pasteText(String selector, String text) {
        findElement(selector).sendKeys(Keys.END);
        browser.executeCdpCommand("Input.insertText", Map.of("text", text));
    }

    static boolean isInViewport(String selector) {
        return Boolean.TRUE.equals(browser.executeScript(
                "const box = arguments[0].getBoundingClientRect(); return box.top >= 0 && box.bottom <= innerHeight",
                findElement(selector)));
    }

    static void waitForText(String text) {
        new Keyboard(browser).awaitText(text);
    }

    static void signIn(PlatenClient platen, String name) {
        browser.get(platen.getUrl("/account/sign-in"));
        findElement("[name=name]").sendKeys(name, Keys.TAB, "long enough", Keys.ENTER);
        await().atMost(TIMEOUT).until(() -> browser.getCurrentUrl().endsWith("/surveys"));
    }
}
