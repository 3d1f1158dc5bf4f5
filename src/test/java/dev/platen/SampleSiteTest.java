package dev.platen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.Chromium;
import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.springframework.web.util.HtmlUtils;

class SampleSiteTest {

    private static final Pattern LOCAL_LINK =
            Pattern.compile("<(?:a|link|img|script)\\b(?![^>]*nofollow)[^>]*(?:href|src)=\"(/[^\"#]*)");

    @AutoClose
    static final TestSite site = TestSite.createSample();

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(site);

    @Test
    void crawlFindsNoBrokenLinkOrMissingString() {
        Set<String> discoveredPaths = new HashSet<>(Set.of("/"));
        Deque<String> pendingPaths = new ArrayDeque<>(discoveredPaths);
        while (!pendingPaths.isEmpty()) {
            String path = pendingPaths.pop();
            TestResponse response = platen.get(path, "Accept", "text/html");
            assertThat(response.getStatus()).as(path).isLessThan(400);
            if (response.getHeader("Content-Type").startsWith("text/html")) {
                // A missing string is rendered as its key.
                assertThat(response.getText().replaceAll("<code>.*?</code>", ""))
                        .as(path)
                        .doesNotContainPattern(">[a-z]+(\\.[a-z0-9-]+)+<");
                LOCAL_LINK
                        .matcher(response.getText())
                        .results()
                        .map(link -> HtmlUtils.htmlUnescape(link.group(1)))
                        .filter(discoveredPaths::add)
                        .forEach(pendingPaths::add);
            }
        }
        assertThat(discoveredPaths).contains("/fr/tour/wording", "/en/tour/parameters", "/style.css");
    }

    @ParameterizedTest
    @CsvSource({
        "/tour/parameters?size=20&text=a+%26, /fr/tour/parameters?text=a+%26&amp;size=20",
        "/en/tour/typefaces?p=2, /fr/tour/typefaces?p=2",
        "/account/sign-in?return=%2Fsurveys%2Flog, /fr/account/sign-in?return=%2Fsurveys%2Flog"
    })
    void languageSwitchPreservesQuery(String url, String expectedHref) {
        assertThat(platen.getPage(url)).contains("<a href=\"" + expectedHref + "\" hreflang=\"fr\"");
    }

    @Test
    void feedLinksResolveToThisServer() {
        URI feedUrl = URI.create(platen.getUrl("/feed.xml"));

        assertThat(Pattern.compile("<link href=\"([^\"]+)")
                        .matcher(platen.getPage("/feed.xml"))
                        .results()
                        .map(link -> feedUrl.resolve(link.group(1))))
                .hasSize(5)
                .allSatisfy(url -> {
                    assertThat(url).hasAuthority(feedUrl.getAuthority());
                    platen.get(url.getPath()).assertOk();
                });
    }

    @ParameterizedTest
    @CsvSource({
        "GET, /fr/tour/parameters?size=500, 400, La requête n'est pas valide, /fr/tour/parameters",
        "POST, /fr/account/sign-in, 403, Ceci n'est pas autorisé, ''",
        "GET, /fr/nowhere, 404, Cette page n'existe pas, /fr/",
        "GET, /answer/withdrawn, 404, This link does not work, /",
        "GET, /invoices/pdf, 405, The request was refused, /invoices"
    })
    void errorPageExplainsStatusAndLinksOnward(
            String method, String url, int expectedStatus, String expectedHeading, String expectedHref) {
        TestResponse response = PlatenClient.send(
                method,
                platen.getUrl(url),
                "",
                "Accept",
                "text/html",
                "Content-Type",
                "application/x-www-form-urlencoded");

        assertThat(response.getStatus()).isEqualTo(expectedStatus);
        assertThat(response.getText())
                .contains("<h1>" + expectedHeading + "</h1>")
                .containsPattern("<a class=\"button[^\"]*\" href=\"" + expectedHref + "\">")
                .doesNotContain("pages/");
    }

    @Test
    void oversizedPostGetsLocalizedErrorPage() {
        TestResponse response = PlatenClient.send(
                "POST",
                platen.getUrl("/fr/account/sign-in"),
                "name=" + "x".repeat(1 << 20),
                "Content-Type",
                "application/x-www-form-urlencoded");

        assertThat(response.getStatus()).isEqualTo(413);
        assertThat(response.getText()).contains("<h1>Cet envoi est trop volumineux</h1>", "Rouvrir la page");
    }

    @Test
    void errorPageListsValidationErrors() {
        TestResponse response = PlatenClient.send(
                "POST",
                platen.getUrl("/invoices/pdf"),
                "\n<order/>",
                "Accept",
                "text/html",
                "Content-Type",
                "application/xml");

        assertThat(response.getStatus()).isEqualTo(422);
        assertThat(response.getText()).containsPattern("<b>Line 2</b>.*order");
    }

    @Test
    void journalSearchFindsXmlAndMarkdownEntries() {
        await().untilAsserted(() -> assertThat(platen.getPage("/fr/journal/search?q=caractere+%7C+emphasis"))
                .contains("href=\"/fr/journal/platen\"", "<mark>caractères</mark>")
                .contains("href=\"/fr/journal/notes/markdown\"", "<mark>emphasis</mark>", "&lt;script&gt;"));
    }

    @Test
    void oneRefreshAppliesEditsToSeveralFiles() {
        site.replace(
                        "navigation.xml",
                        "<module id=\"home\"",
                        "<module label='nav.feed' href='/feed.xml'/><module id=\"home\"")
                .replace("strings/en.xml", "Edit a file.", "Edited a file.")
                .replace("xsl/layout.xsl", "<footer>", "<footer id='edited'>");
        String[] edits = {"href=\"/feed.xml\"", "Edited a file.", "id=\"edited\""};
        assertThat(platen.getPage("/")).doesNotContain(edits);

        platen.refresh();

        assertThat(platen.getPage("/")).contains(edits);
    }

    @Test
    void definitionFilesAreValidAgainstSchemas() throws Exception {
        Map<String, String> schemaNamesByPath = Map.of(
                "site.xml",
                "site",
                "navigation.xml",
                "navigation",
                "strings",
                "strings",
                "pages",
                "page",
                "records",
                "record");
        for (Map.Entry<String, String> entry : schemaNamesByPath.entrySet()) {
            var schema = SchemaFactory.newDefaultInstance()
                    .newSchema(getClass().getResource("/schema/" + entry.getValue() + ".xsd"));
            try (Stream<Path> files = Files.walk(site.resolvePath(entry.getKey()))) {
                assertThat(files.filter(Files::isRegularFile))
                        .isNotEmpty()
                        .allSatisfy(file -> Assertions.assertDoesNotThrow(
                                () -> schema.newValidator().validate(new StreamSource(file.toFile()))));
            }
        }
    }

    @Test
    void selectedLanguagePersistsOnMobileViewport() {
        ChromeDriver browser = Chromium.start();
        try {
            browser.executeCdpCommand(
                    "Emulation.setDeviceMetricsOverride",
                    Map.of("width", 360, "height", 740, "deviceScaleFactor", 1, "mobile", true));
            browser.get(platen.getUrl("/tour/wording"));
            browser.findElement(By.linkText("FR")).click();
            browser.findElement(By.linkText("Paramètres")).click();

            assertThat(browser.findElement(By.tagName("h1")).getText()).isEqualTo("Paramètres vérifiés");
            assertThat(browser.executeScript("return document.documentElement.scrollWidth"))
                    .isEqualTo(360L);
        } finally {
            browser.quit();
        }
    }
}
