package dev.platen.web.dev;

import static dev.platen.testing.TestSite.createStyledDocument;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.Chromium;
import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.jdbc.core.simple.JdbcClient;

@Tag("slow")
class DevModeTest {

    private static final String SITE =
            "<site stylesheet='xsl/site.xsl'><source name='a'><file path='data/source.xml'/></source>"
                    + "<source name='typo'><sql>SELECT nmae FROM (SELECT 1 AS name) t</sql></source></site>";

    @AutoClose
    static final TestSite site = TestSite.createMinimal()
            .write("site.xml", SITE)
            .addPage("sourced", "<data source='a'/>", createHtmlStylesheet("a", "$a"))
            .write("xsl/site.xsl", createHtmlStylesheet("", "string(/)"))
            .write("pages/500.xml", "<page><content>sorry</content></page>")
            .write("pages/live.xml", "<page max-age='1d' stylesheet='xsl/live.xsl'><content>page</content></page>")
            .write("xsl/live.xsl", createHtmlStylesheet("", "/page, document('../data/a.xml')"))
            .write("data/a.xml", "<a>data</a>")
            .write("data/source.xml", "<a>data</a>")
            .write("pages/edited.xml", "<page><content>original</content></page>")
            .write("public/style.css", "p { color: rgb(1, 1, 1) }")
            .write("public/static.html", "<!DOCTYPE html><p>" + "static ".repeat(500))
            .addPage("typo", "<data source='typo'/>", createHtmlStylesheet("typo", "$typo"))
            .write("data/dates.xml", "<dates>\n<date>soon</date></dates>")
            .addPage("dates", "", createHtmlStylesheet("", "doc('../data/dates.xml')//date/xs:date(.)"))
            .addPage("failing", "", createHtmlStylesheet("", "error((), 'for the author')"))
            .addPage("fails", "", "\n\n" + createHtmlStylesheet("", "error((), 'Caf&#233; &lt;img src=x>')"));

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(
            site, "platen.dev=yes", "platen.hosts.allowed=other.example,localhost.example,127.0.0.1.example");

    @AutoClose("quit")
    static final ChromeDriver browser = Chromium.start();

    private static String createHtmlStylesheet(String parameters, String xpath) {
        return TestSite.createPrintingStylesheet(parameters, xpath)
                .replace("'text'", "'html' encoding='ISO-8859-1'")
                .replace("<xsl:value-of", "<html><link rel='stylesheet' href='/style.css'/><p><xsl:value-of")
                .replace("</xsl:template>", "</p></html></xsl:template>");
    }

    private static ConditionFactory awaitIgnoringExceptions() {
        return await().atMost(Duration.ofSeconds(30)).ignoreExceptions();
    }

    private static void awaitText(String text) {
        awaitIgnoringExceptions()
                .until(() -> browser.findElement(By.tagName("p")).getText(), text::equals);
    }

    private static WebElement findInOverlay(String selector) {
        return browser.findElement(By.tagName("platen-problems"))
                .getShadowRoot()
                .findElement(By.cssSelector(selector));
    }

    @Test
    void reloadsPageAfterEachKindOfSave() {
        browser.get(platen.getUrl("/live"));
        site.replace("pages/live.xml", ">page<", ">saved<");
        awaitText("saved data");
        site.write("data/a.xml", "<a>more</a>");
        awaitText("saved more");
        site.replace("public/style.css", "1, 1, 1", "2, 2, 2");
        awaitIgnoringExceptions()
                .until(() -> browser.findElement(By.tagName("p"))
                        .getCssValue("color")
                        .contains("2, 2, 2"));
    }

    @Test
    void showsRejectedSaveUntilItIsFixed() {
        browser.get(platen.getUrl("/edited"));
        site.write("pages/edited.xml", "<page>\n<contnet>fixed</contnet></page>");
        awaitIgnoringExceptions().until(() -> findInOverlay("h2").getText().startsWith("pages/edited.xml:2:"));
        assertThat(findInOverlay("p").getText()).contains("did you mean \"content\"?");
        assertThat(findInOverlay("mark").getText()).endsWith("2  <contnet>fixed</contnet></page>");
        findInOverlay("button").click();
        assertThat(findInOverlay("dialog").isDisplayed()).isFalse();

        site.replace("pages/edited.xml", "contnet", "content");
        awaitText("fixed");
        assertThat(browser.findElements(By.tagName("platen-problems"))).isEmpty();
    }

    @Test
    void showsInputAndStackOfRuntimeError() {
        browser.get(platen.getUrl("/dates"));

        assertThat(findInOverlay("h3").getText()).isEqualTo("Processing /dates/date[1] (data/dates.xml:2)");
        assertThat(findInOverlay("h3 + pre mark").getText()).endsWith("2  <date>soon</date></dates>");
        assertThat(findInOverlay("li").getText()).isEqualTo("template match=\"/\" (xsl/dates.xsl:1)");
    }

    @Test
    void showsCauseOfFailedSource() {
        TestResponse response = platen.get("/typo");

        assertThat(response.getStatus()).isEqualTo(503);
        assertThat(response.getText())
                .contains("<h2>site.xml:1:", "the source &quot;typo&quot; cannot be loaded")
                .containsIgnoringCase("Column &quot;nmae&quot; not found");
    }

    @Test
    void closesOverlayOnEscape() {
        browser.get(platen.getUrl("/dates"));
        assertThat(findInOverlay("dialog").isDisplayed()).isTrue();

        new Actions(browser).sendKeys(Keys.ESCAPE).perform();

        awaitIgnoringExceptions().until(() -> !findInOverlay("dialog").isDisplayed());
    }

    @Test
    void doesNotRepeatPostAfterSave() {
        browser.get(platen.getUrl("/static.html"));
        browser.executeScript("""
                const form = Object.assign(document.createElement("form"), { method: "post", action: "/#top" });
                document.body.appendChild(form).submit();""");
        awaitIgnoringExceptions().until(() -> browser.getTitle().startsWith("405"));

        site.write("data/unrelated.xml", "<saved/>");

        // Only a GET of this URL renders the page.
        awaitText("home");
    }

    @Test
    void reloadsPageAfterFileSourceChanges() {
        browser.get(platen.getUrl("/sourced"));
        site.write("data/source.xml", "<a>again</a>");
        awaitText("again");
    }

    @Test
    void showsRenderErrorUntilItIsFixed() {
        browser.get(platen.getUrl("/fails"));
        assertThat(findInOverlay("h2").getText()).startsWith("xsl/fails.xsl:3:");
        assertThat(findInOverlay("p").getText()).contains("Café <img src=x>");
        site.write("xsl/fails.xsl", createHtmlStylesheet("", "'works'"));
        awaitText("works");
    }

    @Test
    void watchesStaticDirectory() throws IOException {
        try (TestSite directory = TestSite.createEmpty()
                        .write("a.xml", createStyledDocument("a.xsl", "<a>one</a>"))
                        .write("a.xsl", createHtmlStylesheet("", "/a"));
                RunningPlaten staticServer =
                        RunningPlaten.start(directory, "platen.dev=true", "server.servlet.context-path=/under")) {
            browser.get(staticServer.getUrl("/under/a.xml"));
            directory.replace("a.xml", "one", "two");
            awaitText("two");

            directory.replace("a.xml", "</a>", "</b>");
            awaitIgnoringExceptions().until(() -> findInOverlay("h2").getText().startsWith("a.xml:2:"));
            assertThat(findInOverlay("mark").getText()).endsWith("<a>two</b>");
        }
    }

    @Test
    void savingNeverRunsAMigration() {
        site.write("migrations/V1__notes.sql", "CREATE TABLE notes (id INT);")
                .write("pages/after.xml", "<page><content>after</content></page>");
        awaitIgnoringExceptions().until(() -> platen.get("/after").getStatus() == 200);
        assertThat(findNotesTables()).isEmpty();

        platen.refresh();
        assertThat(findNotesTables()).hasSize(1);
    }

    private static List<String> findNotesTables() {
        return platen.getBean(JdbcClient.class)
                .sql("SELECT table_name FROM information_schema.tables WHERE table_name = 'notes'")
                .query(String.class)
                .list();
    }

    @Test
    void masksValuesOfSiteXml() {
        site.write("site.xml", """
                <site stylesheet="xsl/site.xsl" base-url="hunter2">
                  <redirect path="hunter2" to="https://user:hunter2@example.org/"/> hunter2
                </site>""");
        try {
            awaitIgnoringExceptions().until(() -> platen.getPage("/").contains("site.xml:2:"));
            assertThat(platen.getPage("/")).contains("&lt;redirect path=").doesNotContain("hunter2");
        } finally {
            site.write("site.xml", SITE);
            awaitIgnoringExceptions().until(() -> !platen.getPage("/").contains("platen-problems"));
        }
    }

    @Test
    void listensOnLoopback() {
        assertThat(platen.getBean(ServerProperties.class).getAddress().isLoopbackAddress())
                .isTrue();
    }

    @Test
    void masksValuesOfEntityIncludedBySiteXml() {
        site.write("xsl/keys.ent", "<redirect path='hunter2' to='/'/>\n<setting name='key' nam='a'>hunter2</setting>")
                .write("site.xml", "<!DOCTYPE site [<!ENTITY keys SYSTEM 'xsl/keys.ent'>]><site>&keys;</site>");
        try {
            awaitIgnoringExceptions().until(() -> platen.getPage("/").contains("platen-problems"));
            assertThat(platen.getPage("/")).doesNotContain("hunter2");
            site.write("xsl/keys.ent", "\n\n<setting name='key'>hunter2</seting>");
            awaitIgnoringExceptions().until(() -> platen.getPage("/").contains("xsl/keys.ent:3:"));
            assertThat(platen.getPage("/")).contains("&lt;setting name=").doesNotContain("hunter2");
        } finally {
            site.write("site.xml", SITE).delete("xsl/keys.ent");
            awaitIgnoringExceptions().until(() -> !platen.getPage("/").contains("platen-problems"));
        }
    }

    @Test
    void showsDiagnosticsOnlyForLocalHost() throws IOException {
        for (String host : List.of("localhost:8080", "my.localhost", "192.0.2.1:80", "[::1]:8080")) {
            assertThat(PlatenClient.sendRaw(platen.getPort(), "GET /failing", "Host: " + host))
                    .contains("for the author");
        }
        for (String host : List.of("other.example", "localhost.example", "127.0.0.1.example:8080")) {
            assertThat(PlatenClient.sendRaw(platen.getPort(), "GET /failing", "Host: " + host))
                    .contains("HTTP/1.1 500", "as localhost")
                    .doesNotContain("for the author", "failing.xsl");
        }
    }

    @Test
    void rejectsUnlistedHost() throws IOException {
        assertThat(PlatenClient.sendRaw(platen.getPort(), "GET /style.css", "Host: rebound.example"))
                .startsWith("HTTP/1.1 403");
    }

    @Test
    void appendsScriptToCompleteHtmlPages() {
        TestResponse page = platen.get("/static.html");
        assertThat(page.getText()).startsWith("<!DOCTYPE html><p>static").endsWith("</script>\n");
        assertThat(platen.getPage("/static.html", "If-None-Match", page.getHeader("ETag")))
                .contains("reload.js");
        assertThat(platen.get("/absent").getText()).contains("404", "reload.js");
    }

    @Test
    void appendsNothingToOtherResponses() {
        assertThat(platen.getPage("/", "Sec-Fetch-Dest", "empty")).doesNotContain("reload.js");
        assertThat(platen.get("/static.html", "Range", "bytes=0-8").getText()).isEqualTo("<!DOCTYPE");
        TestResponse style = platen.get("/style.css");
        assertThat(style.getText()).endsWith("}");
        assertThat(style.getHeader("Content-Length")).isEqualTo("25");
    }
}
