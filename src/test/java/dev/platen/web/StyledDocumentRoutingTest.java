package dev.platen.web;

import static dev.platen.testing.CommandResult.runPlaten;
import static dev.platen.testing.TestSite.createPrintingStylesheet;
import static dev.platen.testing.TestSite.createStyledDocument;
import static dev.platen.testing.TestSite.createStylesheet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files of a static directory are transformed, and by which stylesheet. */
class StyledDocumentRoutingTest {

    private static final String[] NAVIGATION_HEADERS = {"Accept", "text/html", "Sec-Fetch-Mode", "navigate"};

    @AutoClose
    static final TestSite directory = createDirectory();

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(
            directory,
            "server.servlet.context-path=/app",
            "platen.default-stylesheet.file=default.xsl",
            "platen.default-stylesheet.params[userName]=Ada");

    private static TestSite createDirectory() {
        return TestSite.createEmpty()
                .write("name.xsl", createPrintingStylesheet("", "concat('root=', name(/*))"))
                .write("default.xsl", createPrintingStylesheet("userName", "concat(name(/*), ' for ', $userName)"))
                .write("unstyled.xml", "<unstyled/>")
                .write("a.pxml", createStyledDocument("name.xsl", "<styled/>"));
    }

    private static String expandUrl(String template) {
        return template.replace("HOST", platen.getUrl("/").split("/", -1)[2]);
    }

    @ParameterizedTest
    @ValueSource(strings = {"b.svg", "b.xml.fr", "b.pxml", "no-extension"})
    void transformsStyledFileWithAnyExtension(String name) {
        directory.write(name, createStyledDocument("name.xsl", "<styled/>"));

        assertThat(platen.getPage("/app/" + name, NAVIGATION_HEADERS)).contains("root=styled");
        assertThat(platen.getPage("/app/" + name + ".html")).contains("root=styled");
        assertThat(platen.getPage("/app/" + name)).contains("<styled/>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://HOST/app/", "//HOST/app/", "/app/", "/"})
    void resolvesOwnOriginInInstructionImportAndDocumentCall(String prefixTemplate) {
        String prefix = expandUrl(prefixTemplate);
        String name = "origin" + prefixTemplate.length();
        directory
                .write(name + ".xsl", createStylesheet("<xsl:import href='" + prefix + name + "-base.xsl?v=1'/>"))
                .write(
                        name + "-base.xsl",
                        createPrintingStylesheet("", "name(document('" + prefix + "unstyled.xml?v=1')/*)"))
                .write(name + ".xml", createStyledDocument(prefix + name + ".xsl?v=1", "<a/>"));

        assertThat(platen.getPage("/app/" + name + ".html")).contains("unstyled");
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://other.invalid/app/name.xsl", "http://HOST/other/name.xsl"})
    void rejectsStylesheetOfAnotherOriginOrContextPath(String href) {
        String name = "foreign" + href.length();
        directory.write(name + ".xml", createStyledDocument(expandUrl(href), "<a/>"));

        assertThat(platen.get("/app/" + name + ".html").getStatus()).isEqualTo(500);
    }

    @ParameterizedTest
    @CsvSource({
        "instruction, //a.localhost/app/name.xsl, name.xsl",
        "import, host-import.xsl, http://a.localhost/app/name.xsl"
    })
    void absoluteStylesheetUrlAppliesOnlyOnItsHost(String name, String href, String importHref) throws IOException {
        directory
                .write("host-" + name + ".xsl", createStylesheet("<xsl:import href='" + importHref + "'/>"))
                .write("host-" + name + ".xml", createStyledDocument(href, "<a/>"));
        String requestLine = "GET /app/host-" + name + ".html";

        assertThat(PlatenClient.sendRaw(platen.getPort(), requestLine, "Host: a.localhost"))
                .contains("root=a");
        assertThat(PlatenClient.sendRaw(platen.getPort(), requestLine, "Host: b.localhost"))
                .startsWith("HTTP/1.1 500");
    }

    @Test
    void prefersFirstInstructionThatChromiumApplies() {
        directory.write("several.xml", """
                <?xml-stylesheet type="application/xslt+xml" href="default.xsl"?>
                <?xml-stylesheet type="application/atom+xml" href="name.xsl" alternate="yes" title="a"?>
                <?xml-stylesheet type="text/xsl" href="default.xsl"?><several/>""");

        assertThat(platen.getPage("/app/several.html")).contains("root=several");
    }

    @Test
    void appliesDefaultStylesheetWithParameters() {
        assertThat(platen.getPage("/app/unstyled.xml", NAVIGATION_HEADERS)).contains("unstyled for Ada");
    }

    @Test
    void exportsOtherExtensionsAndDefaultStylesheetResults(@TempDir Path outputDirectory) throws Exception {
        try (TestSite source = createDirectory()) {
            runPlaten(
                            "export",
                            source.getRoot(),
                            outputDirectory,
                            "--stylesheet=default.xsl",
                            "--param",
                            "userName=a=b, c")
                    .assertSuccess();
        }

        assertThat(outputDirectory.resolve("a.pxml.html")).content().contains("root=styled");
        assertThat(outputDirectory.resolve("unstyled.html")).content().contains("unstyled for a=b, c");
    }

    @Test
    void rejectsMissingDefaultStylesheet() {
        assertThat(runPlaten("check", directory.getRoot(), "--stylesheet=missing.xsl")
                        .assertExitCode(1)
                        .getStderr())
                .contains("The default stylesheet \"missing.xsl\" is not a file in");
    }
}
