package dev.platen.export;

import static dev.platen.testing.CommandResult.runPlaten;
import static dev.platen.testing.TestSite.createPrintingStylesheet;
import static dev.platen.testing.TestSite.createStyledDocument;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.CommandResult;
import dev.platen.testing.TestSite;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Exports a valid site, breaks one input of each kind, and exports again. Each error must be reported by itself. */
class ExportInputErrorTest {

    private static final String STYLED_DOCUMENT =
            "<?xml version='1.0'?>" + createStyledDocument("name.xsl", "<guide/>");

    @AutoClose
    static final TestSite site = TestSite.createMinimal()
            .write("site.xml", """
                    <site stylesheet="xsl/site.xsl">
                      <source name="posts"><files glob="data/posts/*.xml"><column name="text" select="."/></files></source>
                      <source name="banner"><file path="data/banner.xml"/></source>
                      <source name="menu"><file path="data/menu.xml"/></source>
                      <source name="absent"><file path="data/absent.xml"/></source>
                      <route path="/posts/{name}" page="pages/post.xml" export="posts"/>
                    </site>""")
            .write(
                    "pages/post.xml",
                    "<page document='data/posts/{name}.xml' stylesheet='xsl/text.xsl'><param name='name'/></page>")
            .write("xsl/text.xsl", createPrintingStylesheet("", "."))
            .write("pages/csv.xml", "<page><csv source='posts' filename='posts.csv'/></page>")
            .addPage("list", "<data source='posts'/>", createPrintingStylesheet("posts", "$posts"))
            .addPage("banner", "<data source='banner' optional='true'/>", createPrintingStylesheet("banner", "$banner"))
            .addPage("menu", "<data source='menu' required='true'/>", createPrintingStylesheet("menu", "$menu"))
            .addPage(
                    "absent",
                    "<data source='absent' optional='true'/>",
                    createPrintingStylesheet("absent", "count($absent/*)"))
            .addPage("guarded", "", createPrintingStylesheet("", "doc-available('../data/guarded.xml')"))
            .write("data/posts/a.xml", "<post>first</post>")
            .write("data/posts/b.xml", "<post>second</post>")
            .write("data/banner.xml", "<banner>sale</banner>")
            .write("data/menu.xml", "<menu>soup</menu>")
            .write("data/guarded.xml", "<guarded/>")
            .write("public/guide.xml", STYLED_DOCUMENT)
            .write("public/name.xsl", createPrintingStylesheet("", "name(/*)"))
            .write("public/feed.xml", "<rss/>")
            .write("public/sample.xml", "<unclosed>");

    static final Path outputDirectory = site.resolvePath("../out");
    static String report = "";

    @BeforeAll
    static void exportBeforeAndAfterInputErrors() {
        runPlaten("export", site.getRoot(), outputDirectory).assertSuccess();
        site.write("data/posts/b.xml", "<post>second")
                .write("data/banner.xml", "<banner>")
                .delete("data/menu.xml")
                .write("data/guarded.xml", "<guarded>")
                .write("public/guide.xml", "\n" + STYLED_DOCUMENT)
                .write("public/feed.xml", "")
                .write("public/sample.xml", "<unclosed>edited");
        CommandResult run = runPlaten("export", site.getRoot(), outputDirectory).assertExitCode(1);
        report = run.getStdout();
    }

    @Test
    void keepsThePageOfAMalformedDocumentBehindAFilesSource() {
        assertThat(outputDirectory.resolve("posts/b")).hasContent("second");
        assertThat(report).contains("this route cannot be exported: data/posts/b.xml:1:");
    }

    @Test
    void keepsAListThatWouldLoseARow() {
        assertThat(outputDirectory.resolve("list")).hasContent("firstsecond");
    }

    @Test
    void keepsADownloadThatWouldLoseARow() {
        assertThat(outputDirectory.resolve("csv")).content().contains("second");
    }

    @Test
    void keepsAPageWhoseOptionalDataFails() {
        assertThat(outputDirectory.resolve("banner")).hasContent("sale");
        assertThat(report).contains("data/banner.xml:1:");
    }

    @Test
    void reportsTheMissingFileOfASource() {
        assertThat(outputDirectory.resolve("menu")).hasContent("soup");
        assertThat(report).contains("there is no file data/menu.xml");
    }

    @Test
    void acceptsTheMissingFileOfOptionalData() {
        assertThat(outputDirectory.resolve("absent")).hasContent("0");
        assertThat(report).doesNotContain("absent");
    }

    @Test
    void keepsAPageThatSurvivesAMalformedDocument() {
        assertThat(outputDirectory.resolve("guarded")).hasContent("true");
        assertThat(report).contains("data/guarded.xml:1:");
    }

    @Test
    void keepsAStyledDocumentThatIsMalformedBeforeItsInstruction() {
        assertThat(outputDirectory.resolve("guide.xml")).hasContent(STYLED_DOCUMENT);
        assertThat(outputDirectory.resolve("guide.html")).hasContent("guide");
        assertThat(report).contains("public/guide.xml:2:");
    }

    @Test
    void keepsAWellFormedCopy() {
        assertThat(outputDirectory.resolve("feed.xml")).hasContent("<rss/>");
    }

    @Test
    void copiesAFileThatWasNeverWellFormed() {
        assertThat(outputDirectory.resolve("sample.xml")).hasContent("<unclosed>edited");
    }
}
