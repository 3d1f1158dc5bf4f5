package dev.platen.web;

import static dev.platen.testing.TestSite.createPrintingStylesheet;
import static dev.platen.testing.TestSite.createStyledDocument;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.platen.site.ArmedGenerationHolder;
import dev.platen.testing.Chromium;
import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;

/** A directory of XML and XSLT that was written for browsers, served unmodified. */
class StaticDirectoryTest {

    private static final String[] NAVIGATING = {"Accept", "text/html,*/*;q=0.8", "Sec-Fetch-Mode", "navigate"};

    private static final byte[] FEED = ("<?xml version='1.0' encoding='ISO-8859-1'?>\r\n"
                    + createStyledDocument("/look/feed.xsl", "<rss><channel><title>Café</title></channel></rss>"))
            .getBytes(ISO_8859_1);

    @AutoClose
    static final TestSite directory = TestSite.createEmpty()
            .write("index.xml", createStyledDocument("look/name.xsl", "<home/>"))
            .write("look/name.xsl", createPrintingStylesheet("", "name(/*)"))
            .write("look/two words.xsl", createPrintingStylesheet("", "name(/*)"))
            .write("look/feed.xsl", """
                    <xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
                      <xsl:template match="/"><html><body>
                        <h1><xsl:value-of select="//title"/></h1>
                        <p id="inline"/><p id="linked"/><p id="fetched"/>
                        <script>if (1 &lt; 2 &amp;&amp; true) document.getElementById("inline").textContent = location.pathname;</script>
                        <script src="look/feed.js"/>
                      </body></html></xsl:template>
                    </xsl:stylesheet>""")
            .write("look/feed.js", """
                    document.getElementById("linked").textContent = "ran";
                    fetch(location.href).then(answer => {
                      document.getElementById("fetched").textContent = answer.headers.get("Content-Type");
                    });""")
            .write("feed.xml", FEED)
            .write("feed.rss", FEED)
            .write("feed.atom", FEED)
            .write("docs/index.xml", createStyledDocument("../look/name.xsl", "<docs/>"))
            .write("both.xml", createStyledDocument("look/name.xsl", "<rendered/>"))
            .write("both.html", "written")
            .write("bare.xml", "<bare/>")
            .write(".git/config", "secret")
            .write(".env", "secret")
            .write("docs/.draft.xml", createStyledDocument("/look/name.xsl", "<secret/>"))
            .write("application.yml", "# secret")
            .write("config/application-prod.properties", "# secret")
            .write("settings.yml", "password: secret")
            .write(".well-known/security.txt", "contact")
            .write("../outside.xml", "<secret>secret</secret>")
            .link("escape.xml", "../outside.xml")
            .link("env.txt", ".env");

    static final List<Path> before = listAllFiles();

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(
            directory, "spring.config.additional-location=file:" + directory.resolvePath("settings.yml"));

    private static List<Path> listAllFiles() {
        try (Stream<Path> files = Files.walk(directory.resolvePath(".."))) {
            return files.filter(file -> !file.startsWith(directory.resolvePath("new")))
                    .toList();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void listensOnLoopbackOpensNoDatabaseAndWritesNothing() {
        platen.getPage("/");
        platen.refresh();

        assertThat(platen.getBean(ServerProperties.class).getAddress().isLoopbackAddress())
                .isTrue();
        assertThatThrownBy(() -> platen.getBean(DataSource.class)).isInstanceOf(NoSuchBeanDefinitionException.class);
        assertThat(listAllFiles()).containsExactlyInAnyOrderElementsOf(before);
    }

    @Test
    void resolvesIndexAndHtmlPaths() {
        assertThat(platen.getPage("/")).isEqualTo("home");
        assertThat(platen.getPage("/index.html")).isEqualTo("home");
        assertThat(platen.getPage("/docs/")).isEqualTo("docs");
        assertThat(platen.get("/docs?a=1").getHeader("Location")).isEqualTo("/docs/?a=1");
        assertThat(platen.getPage("/both.html")).isEqualTo("written");
        assertThat(platen.getPage("/both.xml", NAVIGATING)).isEqualTo("rendered");
        assertThat(platen.getPage("/bare.xml", NAVIGATING)).isEqualTo("<bare/>");
        assertThat(platen.get("/bare.html").getStatus()).isEqualTo(404);
        assertThat(platen.get("/look/").getStatus()).isEqualTo(404);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<?xml-stylesheet type=\"text/xsl\" href=\"../look/name.xsl\"?>",
                "<?xml-stylesheet  href = '/look/name.xsl'\r\n  type = 'text/xml' ?>",
                "<?xml-stylesheet type='application/xslt+xml' href='./../look/name.xsl?v=2&amp;w=3'?>",
                "<?xml-stylesheet type='text/xsl' href='/look/two words.xsl'?>",
                "<?xml-stylesheet type='text/xsl' href='/look/two%20words.xsl'?>",
                "<?xml-stylesheet type='text/css' href='a.css'?><?xml-stylesheet type='text/xsl' href='/look/name.xsl'?>",
                "<?xml-stylesheet type='text/xsl' href='b.xsl' alternate='yes'?>"
                        + "<?xml-stylesheet type='text/xsl' href='/look/name.xsl'?>",
                "\uFEFF<?xml version='1.0'?><!-- c --><!DOCTYPE shown><?xml-stylesheet type='text/xsl' href='/look/name.xsl'?>"
            })
    void acceptsStylesheetInstructionVariants(String prolog) {
        String name = "new/" + Integer.toHexString(prolog.hashCode());
        directory.write(name + ".xml", prolog + "<shown/>");

        assertThat(platen.getPage("/" + name + ".html")).isEqualTo("shown");
    }

    @ParameterizedTest
    @CsvSource({"a b, a%20b", "a+b, a+b", "100%, 100%25", "a;b, a;b", "a#b, a%23b", "v1.2, v1.2", "[a], %5Ba%5D"})
    void aDocumentMayHaveAnyName(String name, String encoded) {
        directory
                .write(
                        "new/" + name + "/" + name + ".xml",
                        createStyledDocument("own.xsl", "<named/>").getBytes(UTF_16))
                .write("new/" + name + "/own.xsl", createPrintingStylesheet("", "name(/*)"));

        assertThat(platen.getPage("/new/" + encoded + "/" + encoded + ".xml", NAVIGATING))
                .isEqualTo("named");
    }

    @ParameterizedTest
    @CsvSource({"/feed.xml, application/xml", "/feed.rss, application/rss+xml", "/feed.atom, application/atom+xml"})
    void aFeedKeepsItsBytesAndMediaTypeForAllButANavigatingBrowser(String path, String mediaType) {
        for (String accept : List.of("*/*", "application/rss+xml, text/html;q=0.5", "text/html")) {
            TestResponse feed = platen.get(path, "Accept", accept, "Sec-Fetch-Mode", "cors");

            assertThat(feed.assertOk().getBytes()).isEqualTo(FEED);
            assertThat(feed.getHeader("Content-Type")).isEqualTo(mediaType);
            assertThat(feed.getHeader("Vary")).containsIgnoringCase("Sec-Fetch-Mode");
        }
        TestResponse page = platen.get(path, "Accept", "text/html", "Upgrade-Insecure-Requests", "1");
        assertThat(page.getHeader("Content-Type")).startsWith("text/html");
        assertThat(page.getHeader("Vary")).containsIgnoringCase("Upgrade-Insecure-Requests");
    }

    @Test
    void scriptsOfStyledFeedFetchRawFeed() {
        ChromeDriver browser = Chromium.start();
        try {
            browser.get(platen.getUrl("/feed.rss"));

            assertThat(browser.findElement(By.tagName("h1")).getText()).isEqualTo("Café");
            assertThat(browser.findElement(By.id("inline")).getText()).isEqualTo("/feed.rss");
            assertThat(browser.findElement(By.id("linked")).getText()).isEqualTo("ran");
            await().until(() -> browser.findElement(By.id("fetched")).getText(), "application/rss+xml"::equals);
        } finally {
            browser.quit();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/.git/config",
                "/.env",
                "/%2eenv",
                "/docs/.draft.html",
                "/application.yml",
                "/config/application-prod.properties",
                "/settings.yml",
                "/escape.xml",
                "/env.txt",
                "/../outside.xml",
                "/docs/%2e%2e/%2e%2e/outside.xml"
            })
    void deniesHiddenAndExternalFiles(String path) throws IOException {
        String name = "new/reads" + Integer.toHexString(path.hashCode());
        directory
                .write(name + ".xml", createStyledDocument("/" + name + ".xsl", "<a/>"))
                .write(name + ".xsl", createPrintingStylesheet("", "unparsed-text('.." + path + "')"));

        assertThat(PlatenClient.sendRaw(platen.getPort(), "GET " + path, "Host: localhost"))
                .matches("(?s)HTTP/1.1 40[04].*")
                .doesNotContain("secret");
        assertThat(platen.get("/" + name + ".html").getStatus()).isEqualTo(500);
    }

    @Test
    void wellKnownIsServed() {
        assertThat(platen.getPage("/.well-known/security.txt")).isEqualTo("contact");
    }

    @Test
    void reloadsEditedFiles() {
        directory
                .write("new/edit/a.xml", createStyledDocument("main.xsl", "<a>one</a>"))
                .write("new/edit/main.xsl", TestSite.createStylesheet("<xsl:import href='part.xsl'/>"))
                .write("new/edit/part.xsl", createPrintingStylesheet("", "'import', /a, document('other.xml')"))
                .write("new/edit/other.xml", "<b>two</b>");
        assertThat(platen.getPage("/new/edit/a.html")).isEqualTo("import one two");

        directory
                .replace("new/edit/a.xml", "one", "ONE")
                .replace("new/edit/part.xsl", "'import'", "'IMPORT'")
                .replace("new/edit/other.xml", "two", "TWO");
        await().until(() -> platen.getPage("/new/edit/a.html"), "IMPORT ONE TWO"::equals);

        directory.write("new/edit/other.xml", "<b>\n</c>");
        await().untilAsserted(() -> {
            assertThat(platen.getPage("/new/edit/a.html")).isEqualTo("IMPORT ONE TWO");
            assertThat(platen.getActuator("refresh")
                            .getJson()
                            .get("contentProblems")
                            .toString())
                    .contains("\"file\":\"new/edit/other.xml\",\"line\":2")
                    .doesNotContain("public");
        });
    }

    @Test
    void loadsDocumentsLazily() {
        for (int i = 0; i < 1_000; i++) {
            directory.write("new/many/" + i + ".xml", createStyledDocument("/look/name.xsl", "<torn>"));
        }
        directory.write("new/many/whole.xml", createStyledDocument("/look/name.xsl", "<whole/>"));
        platen.refresh();

        assertThat(platen.getPage("/new/many/whole.html")).isEqualTo("whole");
        assertThat(platen.get("/new/many/7.html").getStatus()).isEqualTo(500);
        assertThat(platen.getBean(ArmedGenerationHolder.class)
                        .getGeneration()
                        .xmlCache()
                        .getDiagnostics())
                .filteredOn(diagnostic -> diagnostic.file().contains("many"))
                .hasSize(1);
    }

    @Test
    void disablesDevFeaturesOutsideDevMode() {
        assertThat(platen.getPage("/feed.html")).doesNotContain("reload.js");
        assertThat(platen.get("/.platen/version").getStatus()).isEqualTo(404);
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("save-watcher"));
    }
}
