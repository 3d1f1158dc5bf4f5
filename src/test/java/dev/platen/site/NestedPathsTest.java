package dev.platen.site;

import static dev.platen.testing.TestSite.createPrintingStylesheet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.CommandResult;
import dev.platen.testing.MockUpstream;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The <code>{*name}</code> placeholder, and titles that come from documents. */
class NestedPathsTest {

    private static MockUpstream upstream;
    private static TestSite site;
    private static RunningPlaten platen;

    @BeforeAll
    static void startServer() {
        upstream = new MockUpstream();
        upstream.setHandler("/api/a/b", MockUpstream.respondWithXml("<r>remote</r>"));
        site = TestSite.createMinimal()
                .write("site.xml", """
                        <site stylesheet='xsl/site.xsl'>
                          <route path='/texts/{*name}' page='pages/text.xml' export='texts'/>
                          <source name='texts'><files glob='data/texts/**/*.xml'/></source>
                          <source name='file'><file path='data/texts/{*name}.xml'/></source>
                          <source name='remote'><http url='http://%s/api/{*name}'/></source>
                        </site>""".formatted(upstream.getHost()))
                .write("strings/en.xml", "<strings><string key='untitled'>Untitled</string></strings>")
                .write("pages/text.xml", """
                        <page document='data/texts/{*name}.xml' stylesheet='xsl/text.xsl' title='untitled'
                              title-select='//t:title' xmlns:t='urn:t'><param name='name'/></page>""")
                .write("xsl/text.xsl", createPrintingStylesheet("", "p:title()"))
                .write("data/texts/a/b/c.xml", "<d xmlns='urn:t'><title> A\n <i>letter</i></title><title>2</title></d>")
                .write("data/texts/top.xml", "<d>top</d>")
                .write("data/secret.xml", "<d>secret</d>");
        for (String source : new String[] {"file", "remote"}) {
            site.addPage(
                    source,
                    "<param name='name'/><data source='%s' name='d' required='true'/>".formatted(source),
                    createPrintingStylesheet("d", "normalize-space($d)"));
        }
        platen = RunningPlaten.start(site);
    }

    @AfterAll
    static void stopServer() throws IOException {
        platen.close();
        upstream.close();
        site.close();
    }

    @Test
    void nestedDocumentSuppliesItsTitle() {
        assertThat(platen.getPage("/texts/a/b/c")).isEqualTo("A letter");
    }

    @Test
    void titleStringAppliesIfDocumentHasNoTitle() {
        assertThat(platen.getPage("/texts/top")).isEqualTo("Untitled");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a/b/c", "/a/b/c"})
    void fileSourceTakesSeveralSegments(String name) {
        assertThat(platen.getPage("/file?name=" + name)).isEqualTo("A letter2");
    }

    @Test
    void httpSourceSendsSlashesUnencoded() {
        upstream.setHandler(
                "/api/c/d",
                exchange -> MockUpstream.respondWithXml(
                                "<r>" + exchange.getRequestURI().getRawPath() + "</r>")
                        .handle(exchange));

        assertThat(platen.getPage("/remote?name=/c/d")).isEqualTo("/api/c/d");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../secret", "a/../../secret", "a/../a/b", "a//b", "//a/b", "a/./b", "/", ""})
    void emptyOrDotSegmentSelectsNothing(String name) {
        assertThat(platen.get("/file?name=" + name).getStatus()).isEqualTo(404);
        assertThat(platen.get("/remote?name=" + name).getStatus()).isEqualTo(404);
    }

    @Test
    void singleSegmentPlaceholderBehindMultiSegmentRouteIsReported() {
        site.replace("pages/text.xml", "{*name}", "{name}");
        try {
            assertThat(platen.getRefreshErrors())
                    .singleElement()
                    .asString()
                    .contains("site.xml:2", "write {*name} there too");
        } finally {
            site.replace("pages/text.xml", "{name}", "{*name}");
        }
    }

    @Test
    void singleSegmentFileSourceBehindMultiSegmentRouteIsReported() {
        String definitions =
                "<route path='/f/{*name}' page='pages/file.xml'/><source name='file'><file path='data/{name}.xml'/>";
        String original = "<source name='file'><file path='data/texts/{*name}.xml'/>";
        site.replace("site.xml", original, definitions);
        try {
            assertThat(platen.getRefreshErrors()).singleElement().asString().contains("the file of $d takes one");
        } finally {
            site.replace("site.xml", definitions, original);
        }
    }

    @Test
    void multiSegmentPlaceholderMustStartSegment() {
        site.replace("pages/text.xml", "texts/{*name}", "texts{*name}");
        try {
            assertThat(platen.getRefreshErrors())
                    .singleElement()
                    .asString()
                    .contains("pages/text.xml:", "must follow a /");
        } finally {
            site.replace("pages/text.xml", "texts{*name}", "texts/{*name}");
        }
    }

    @Test
    void exportEnumeratesNestedDocuments() {
        Path outputDirectory = site.resolvePath("../out");

        CommandResult.runPlaten("export", site.getRoot(), outputDirectory).assertSuccess();

        assertThat(outputDirectory.resolve("texts/a/b/c")).hasContent("A letter");
    }
}
