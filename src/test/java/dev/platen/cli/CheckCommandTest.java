package dev.platen.cli;

import static dev.platen.testing.CommandResult.runPlaten;
import static dev.platen.testing.TestSite.createStyledDocument;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.CommandResult;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CheckCommandTest {

    @AutoClose
    final TestSite site = TestSite.createMinimal();

    @AutoClose
    final TestSite directory = TestSite.createEmpty();

    @Test
    void acceptsSampleSiteWithoutWritingFiles() throws Exception {
        try (TestSite sample = TestSite.createSample()) {
            CommandResult run = runPlaten("check", sample.getRoot()).assertSuccess();

            assertThat(run.getStdout()).isEmpty();
            assertThat(run.getStderr()).isEqualToIgnoringNewLines("No problems.");
            assertThat(sample.resolvePath("../.platen")).doesNotExist();
        }
    }

    @Test
    void reportsMalformedFilesBehindSources() {
        site.write("site.xml", """
                        <site stylesheet="xsl/site.xsl">
                          <source name="posts"><files glob="data/posts/*.xml"><column name="n" select="/p * 2"/></files></source>
                          <source name="menu"><file path="data/menu.xml"/></source>
                          <source name="rates"><file path="data/rates/{id}.json"/></source>
                        </site>""")
                .write("data/posts/valid.xml", "<p>1</p>")
                .write("data/posts/malformed.xml", "<p>\n<b></p>")
                .write("data/posts/text.xml", "<p>one</p>")
                .write("data/menu.xml", "<menu>")
                .write("data/rates/eur.json", "{");

        assertThat(runPlaten("check", site.getRoot())
                        .assertExitCode(1)
                        .getStdout()
                        .lines()
                        .map(line -> line.replaceFirst(":\\d+: .*", "")))
                .containsExactly(
                        "data/menu.xml:1",
                        "data/posts/malformed.xml:2",
                        "data/posts/text.xml:1",
                        "data/rates/eur.json:1");
    }

    @Test
    void ignoresOtherFileTypesWhenPlaceholderSuppliesExtension() {
        site.write("site.xml", """
                        <site stylesheet="xsl/site.xsl"><source name="any"><file path="data/{name}"/></source></site>""")
                .write("pages/any.xml", "<page document='data/{name}'><param name='name'/></page>")
                .write("data/notes.txt", "not XML")
                .write("data/malformed.xml", "<a>");

        assertThat(runPlaten("check", site.getRoot()).assertExitCode(1).getStdout())
                .startsWith("data/malformed.xml:1:")
                .hasLineCount(1);
    }

    @Test
    void reportsApplicationAndDocumentErrorsTogether() {
        site.write("pages/a.xml", "<page>\n<contnet/></page>")
                .write("pages/post.xml", "<page document='data/{id}.xml'><param name='id'/></page>")
                .write("data/good.xml", "<post/>")
                .write("data/torn.xml", "<post>\n\n<b></post>")
                .write("public/feed.xml", createStyledDocument("gone.xsl", "<rss/>"));

        CommandResult run = runPlaten("check", site.getRoot()).assertExitCode(1);

        assertThat(run.getStdout().lines())
                .satisfiesExactly(
                        line -> assertThat(line).matches("data/torn.xml:3:\\d+: .+"),
                        line -> assertThat(line).matches("pages/a.xml:2:\\d+: .*did you mean \"content\".*"),
                        line -> assertThat(line).matches("public/feed.xml:1:1: .*no file public/gone.xsl"));
        assertThat(run.getStderr()).contains("3 problems.");
    }

    @Test
    void validatesSourceNamesWithoutSecrets() {
        site.write("site.xml", """
                        <site stylesheet="xsl/site.xsl">
                          <source name="rates"><http url="${RATES_URL}"><header name="Key" value="${RATES_KEY}"/></http></source>
                          <route path="/{id}" page="pages/a.xml" export="rate"/>
                        </site>""").write("pages/a.xml", "<page><param name='id'/><data source='rates'/></page>");

        assertThat(runPlaten("check", site.getRoot()).assertExitCode(1).getStdout())
                .startsWith("site.xml:3:")
                .contains("did you mean \"rates\"?")
                .hasLineCount(1);
    }

    @Test
    void reportsRenderErrorsOfStaticDirectoryWithRelativePaths() {
        directory
                .write("a.xml", createStyledDocument("look/fails.xsl", "<a/>"))
                .write("b.xml", createStyledDocument("look/fails.xsl", "<b/>"))
                .write("c.xml", createStyledDocument("https://example.org/c.xsl", "<c/>"))
                .write("unstyled.xml", "<never closed")
                .write(
                        "look/fails.xsl",
                        "\n" + TestSite.createPrintingStylesheet("", "error((), name(/*)[. = 'z'] || 'no good')"));

        assertThat(runPlaten("check", directory.getRoot())
                        .assertExitCode(1)
                        .getStdout()
                        .lines())
                .satisfiesExactly(
                        line -> assertThat(line).matches("look/fails.xsl:2:\\d+: warning: .* runs as declared, .*"),
                        line -> assertThat(line).startsWith("c.xml:1:1: ").contains("only the served directory"),
                        line -> assertThat(line).matches("look/fails.xsl:2:\\d+: .*no good.*"));
    }

    @Test
    void warnsOfLoadedLatin1FileThatChromiumDecodesDifferently() throws IOException {
        directory
                .write("a.xml", createStyledDocument("a.xsl", "<a/>"))
                .write("a.xsl", TestSite.createPrintingStylesheet("", "document('b.xml')"));
        Files.writeString(
                directory.resolvePath("b.xml"),
                "<?xml version='1.0' encoding='ISO-8859-1'?>\n<b>\u0080</b>",
                StandardCharsets.ISO_8859_1);

        assertThat(runPlaten("check", directory.getRoot()).assertExitCode(0).getStdout())
                .contains("b.xml:2:4: warning: bytes 80 to 9F");
    }

    @Test
    void replaysMigrationsInMemory() {
        site.write("migrations/V1__notes.sql", "CREATE TABLE notes (id INT);")
                .write("migrations/V2__more.sql", "\nINSERT INTO ntoes VALUES (1);");

        CommandResult run = runPlaten(
                "check", site.getRoot(), "--spring.datasource.url=jdbc:h2:file:" + site.resolvePath("../real"));

        assertThat(run.assertExitCode(1).getStdout())
                .startsWith("migrations/V2__more.sql:2:")
                .containsIgnoringCase("ntoes");
        assertThat(site.resolvePath("../real.mv.db")).doesNotExist();
    }
}
