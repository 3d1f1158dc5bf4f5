package dev.platen.management;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.ids.GlobalIds;
import dev.platen.site.ArmedGenerationHolder;
import dev.platen.testing.Chromium;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;

@Tag("slow")
class ConsoleTest {

    private static final String TOKEN = "s3cret-€é";

    @AutoClose
    static final TestSite site = TestSite.createMinimal()
            .write("site.xml", """
                    <site stylesheet="xsl/site.xsl"><source name="news"><file path="data/news.xml"/></source>
                      <source name="unused_source_with_a_name_that_is_wider_than_a_phone"><sql>SELECT :id</sql></source></site>""")
            .addPage("failing", "", TestSite.createPrintingStylesheet("", "error((), '&lt;b>for the author')"))
            .addPage(
                    "slow",
                    "<param name='q'/>",
                    TestSite.createPrintingStylesheet("q", "sum((1 to 400000) ! string-length(concat($q, .)))"))
            .write("data/news.xml", "<news/>")
            .addPage("news", "<param name='q'/><data source='news'/>", TestSite.createPrintingStylesheet("q", "$q"));

    @AutoClose
    static final RunningPlaten platen =
            RunningPlaten.start(site, "platen.admin.token=" + TOKEN, "platen.renderers.min=2");

    @AutoClose("quit")
    static ChromeDriver browser;

    @BeforeAll
    static void signInWithToken() {
        browser = Chromium.start();
        browser.get(platen.getActuatorUrl("console/"));
        awaitText("#status", "Locked");
        assertThat(browser.findElement(By.tagName("main")).isDisplayed()).isFalse();

        enterValidToken();
    }

    /** Types into the focused element, which must be the token field. */
    private static void enterValidToken() {
        browser.switchTo().activeElement().sendKeys(TOKEN + "\n");
        awaitText("#status", "Generation ");
    }

    /** A button ignores clicks while its previous request is in flight. */
    @AfterEach
    void awaitIdleButtons() {
        awaitScript("document.querySelector('[aria-disabled]') === null");
    }

    private static void awaitText(String selector, String text) {
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(getText(selector)).contains(text));
    }

    private static String getText(String selector) {
        return (String) browser.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(each => each.innerText).join()", selector);
    }

    private static void click(String selector) {
        browser.findElement(By.cssSelector(selector)).click();
    }

    @Test
    void marksRendererAsFiredAfterItsFirstRender() {
        long nextGeneration =
                platen.getBean(ArmedGenerationHolder.class).getGeneration().number() + 1;
        click("#refresh");
        awaitText("#status", "Generation " + nextGeneration);
        assertThat(getText(".tile.fired")).isEmpty();

        platen.getPage("/");

        awaitText(".tile.fired", "Generation " + nextGeneration);
        assertThat(browser.findElements(By.cssSelector(".tile.fired"))).hasSize(1);
    }

    @Test
    void showsDiagnosticsOfRejectedRefreshAsText() {
        site.write("pages/broken.xml", "<page title='&lt;img src=x id=injected>'/>");
        try {
            click("#refresh");
            awaitText("#problems", "pages/broken.xml:1:43: no string \"<img src=x id=injected>\"");
            assertThat(browser.findElements(By.id("injected"))).isEmpty();
        } finally {
            site.delete("pages/broken.xml");
        }
        click("#refresh");
        await().until(() -> !browser.findElement(By.id("problems")).isDisplayed());
    }

    @Test
    void reloadButtonReloadsSource() throws IOException {
        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            platen.getPage("/news");
            assertThat(getText("#sources")).contains("fresh");
        });
        long loadsBefore = getLoadCount();

        click("[data-action='sources/news']");
        await().until(() -> getLoadCount() > loadsBefore);
    }

    @Test
    void showsLastErrorOfSource() {
        platen.getPage("/news");
        site.write("data/news.xml", "<news>");
        try {
            await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
                platen.getPage("/news");
                assertThat(getText("#sources .error")).contains("data/news.xml:1:");
            });
        } finally {
            site.write("data/news.xml", "<news/>");
        }
    }

    private static long getLoadCount() throws IOException {
        // Java's HTTP client cannot send the token's UTF-8 bytes.
        String response = RunningPlaten.sendRaw(
                platen.getManagementPort(),
                "GET /actuator/sources/news",
                "Host: localhost",
                "Authorization: Bearer " + TOKEN);
        return Long.parseLong(Pattern.compile("\"loads\":(\\d+)")
                .matcher(response)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }

    private static void awaitScript(String condition) {
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(browser.executeScript("return " + condition))
                        .as(condition)
                        .isEqualTo(true));
    }

    @Test
    void redirectsUrlWithTrailingSlash() {
        assertThat(browser.getCurrentUrl()).isEqualTo(platen.getActuatorUrl("console"));
    }

    @Test
    void listsFailingPageAsActiveUntilNextGeneration() {
        platen.get("/failing");

        awaitText("#errors .error", "pages/failing.xml");
        assertThat(getText("#errors")).contains("xsl/failing.xsl:1:", "<b>for the author", "in template match=\"/\"");
        assertThat(getText("#status.error")).contains("active error");

        click("#refresh");

        awaitText("#errors td .faint", "pages/failing.xml");
    }

    @Test
    void chartsServerErrors() {
        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            platen.get("/failing");
            assertThat(browser.executeScript("""
                    const baseline = document.querySelector('#requests line')?.y1.baseVal.value;
                    return [...document.querySelector('#requests polyline.error')?.points ?? []].some(({ y }) => y < baseline - 1)""")).isEqualTo(true);
        });
    }

    @Test
    void chartsPercentileAboveMeanWhenSomeRendersAreSlow() {
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(300))
                .untilAsserted(() -> {
                    platen.getPage("/slow?q=" + UUID.randomUUID());
                    Stream.generate(UUID::randomUUID).limit(4).forEach(id -> platen.getPage("/news?q=" + id));
                    assertThat(browser.executeScript("""
                    const [mean, p95] = [...document.querySelectorAll('#times polyline')].map(({ points }) => [...points].at(-1)?.y);
                    return p95 < mean""")).isEqualTo(true);
                });
    }

    @Test
    void listsSlowestPagesByDescendingMean() {
        platen.getPage("/news?q=" + UUID.randomUUID());
        platen.getPage("/slow?q=" + UUID.randomUUID());

        awaitText("#slowest", "pages/slow.xml");
        assertThat(Stream.of(getText("#slowest td:nth-child(2)").split(","))
                        .map(text -> -Double.parseDouble(text.replace(" ms", ""))))
                .hasSizeGreaterThan(1)
                .isSorted();
    }

    @Test
    void listsOnlyRendersSinceLastRefreshAsSlowestPages() {
        platen.getPage("/slow?q=" + UUID.randomUUID());
        platen.getPage("/news?q=" + UUID.randomUUID());

        click("#refresh");
        awaitText("#slowest", "None.");
        platen.getPage("/news?q=" + UUID.randomUUID());

        awaitText("#slowest", "pages/news.xml");
        assertThat(getText("#slowest td:is(:first-child, :last-child)")).isEqualTo("pages/news.xml,1");
    }

    @Test
    void fitsEveryPanelAndSourceButtonOnPhoneScreen() {
        platen.get("/failing");
        awaitText("#errors", "pages/failing.xml");
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 390, "height", 800, "deviceScaleFactor", 1, "mobile", true));
        try {
            awaitScript("document.documentElement.scrollWidth === 390");
            awaitScript(
                    "[...document.querySelectorAll('section')].every(each => each.scrollWidth <= each.clientWidth)");
            awaitScript(
                    "[...document.querySelectorAll('#sources button')].every(each => each.getBoundingClientRect().right < 390)");
        } finally {
            browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        }
    }

    @Test
    void explainsReloadOfEmptySourceUntilNoticeExpires() {
        click("[data-action^='sources/unused']");

        awaitText("#notice", "has no cached entries to reload");
        awaitScript("document.querySelector('#notice').textContent === ''");
    }

    @Test
    void buttonKeepsKeyboardFocusWhenRowsChange() {
        String siteWithNewSource = "<source name='added'><sql>SELECT 1</sql></source><source name=\"news\">";
        site.replace("site.xml", "<source name=\"news\">", siteWithNewSource);
        try {
            browser.findElement(By.cssSelector("[data-action='sources/news']")).sendKeys(Keys.ENTER);
            awaitText("#notice", "news");
            browser.executeScript("document.querySelector('#refresh').click()");
            awaitText("#sources", "added");

            assertThat(browser.switchTo().activeElement().getAccessibleName()).isEqualTo("Reload news");
        } finally {
            site.replace("site.xml", siteWithNewSource, "<source name=\"news\">");
        }
    }

    @Test
    void refreshButtonKeepsKeyboardFocus() {
        browser.findElement(By.id("refresh")).sendKeys(Keys.ENTER);

        awaitText("#notice", "is armed");
        assertThat(browser.switchTo().activeElement().getDomAttribute("id")).isEqualTo("refresh");
    }

    static Stream<String> getInvalidTokens() {
        return Stream.of("wrong-€", "control\u0001character", "x".repeat(20_000));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("getInvalidTokens")
    void promptsAgainAfterInvalidToken(String token) {
        browser.executeScript("sessionStorage.setItem('token', arguments[0])", token);

        awaitText("#status", "The token was rejected.");
        enterValidToken();
    }

    @Test
    void reportsUnauthorizedActionAsRejectedToken() {
        browser.executeScript("sessionStorage.setItem('token', 'revoked'); document.querySelector('#refresh').click()");

        awaitText("#status", "The token was rejected.");
        String notice = getText("#notice");
        enterValidToken();
        assertThat(notice).isEmpty();
    }

    @Test
    void retireButtonRetiresConnections() {
        awaitText("#connections h2", "0 retired");
        click("#retire");
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(getText("#connections h2 span")).matches("1\\d retired"));
    }

    @Test
    void showsIdBlocks() {
        platen.getBean(GlobalIds.class).next("invoice");
        awaitText("#globalids", "invoice");
    }

    @Test
    void chartsRenderTimes() {
        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            platen.getPage("/news?q=" + UUID.randomUUID());
            assertThat(browser.executeScript("return document.querySelector('#times polyline')?.points.length > 1"))
                    .isEqualTo(true);
        });
    }

    @Test
    void loadsResourcesOnlyFromActuator() {
        assertThat((List<?>)
                        browser.executeScript("return performance.getEntriesByType('resource').map(each => each.name)"))
                .isNotEmpty()
                .allSatisfy(url -> assertThat(url.toString()).startsWith(platen.getActuatorUrl("")));
    }
}
