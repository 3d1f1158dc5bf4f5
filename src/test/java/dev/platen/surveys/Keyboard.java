package dev.platen.surveys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.Objects;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

/** Operates a page with the keyboard only. */
record Keyboard(ChromeDriver browser) {

    @CanIgnoreReturnValue
    Keyboard type(CharSequence... keys) {
        new Actions(browser).sendKeys(keys).perform();
        return this;
    }

    /** Presses Tab until {@code selector} has the focus; fails if it never does. */
    @CanIgnoreReturnValue
    Keyboard tabTo(String selector) {
        for (int presses = 0; presses < 80; presses++) {
            if (Objects.equals(
                    browser.executeScript("return document.activeElement.matches(arguments[0])", selector), true)) {
                return this;
            }
            type(Keys.TAB);
        }
        throw new AssertionError("Tab never reaches " + selector);
    }

    /** Waits until the page has loaded and shows the text. */
    @CanIgnoreReturnValue
    Keyboard awaitText(String text) {
        await().atMost(Duration.ofSeconds(30))
                .ignoreExceptions()
                .untilAsserted(() -> assertThat((String) browser.executeScript(
                                "return document.readyState == 'complete' ? document.body.innerText : ''"))
                        .contains(text));
        return this;
    }
}
