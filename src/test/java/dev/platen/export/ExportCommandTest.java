package dev.platen.export;

import static dev.platen.testing.CommandResult.runPlaten;
import static dev.platen.testing.TestSite.createPrintingStylesheet;
import static dev.platen.testing.TestSite.createStyledDocument;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.CommandResult;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ExportCommandTest {

    private static final String LAYOUT = TestSite.createStylesheet("""
            <xsl:param name="lang"/><xsl:param name="path"/><xsl:output method="html" indent="no"/>
            <xsl:mode on-no-match="shallow-copy"/>
            <xsl:template match="/">
              <html lang="{$lang}" title="{$path}"><xsl:apply-templates select="*/content/node()"/></html>
            </xsl:template>
            <xsl:template match="@href"><xsl:attribute name="href" select="p:url(.)"/></xsl:template>""");

    @AutoClose
    final TestSite site = TestSite.createMinimal().write("xsl/site.xsl", LAYOUT);

    final Path out = site.resolvePath("../out");

    private static String createPage(String content) {
        return "<page><content>" + content + "</content></page>";
    }

    private List<String> listExportedFiles() throws IOException {
        try (Stream<Path> files = Files.walk(out)) {
            return files.filter(file -> Files.isRegularFile(file) && !file.endsWith(ExportManifest.FILE_NAME))
                    .map(file -> out.relativize(file).toString())
                    .toList();
        }
    }

    @Test
    void anExportedSiteEqualsTheServedOne() throws IOException {
        site.write("site.xml", """
                        <site languages="en fr" stylesheet="xsl/site.xsl">
                          <route path="/posts/{id}" page="pages/post.xml"/>
                        </site>""")
                .write("pages/index.xml", createPage("<a href='/posts/a%20b'/><a href='/docs'/><a href='/guide#top'/>"))
                .write("pages/docs/index.xml", createPage("Été"))
                .write("pages/404.xml", createPage("lost"))
                .write("pages/post.xml", "<page document='data/{id}.xml'><param name='id'/></page>")
                .write("data/a b.xml", "<post><content>linked</content></post>")
                .write("data/unlinked.xml", "<post/>")
                .addPage("news", "", createPrintingStylesheet("lang", "$lang").replace("'text'", "'xml'"))
                .write("public/guide/index.xml", createStyledDocument("/name.xsl", "<guide/>"))
                .write(
                        "public/name.xsl",
                        createPrintingStylesheet("", "name(/*)").replace("'text'", "'html'"))
                .write("public/logo.png", new byte[] {-119, 0, -1})
                .write("public/.env", "secret");

        CommandResult run =
                CommandResult.runInteractively("export", site.getRoot(), out).assertSuccess();

        assertThat(run.getStdout()).isEmpty();
        assertThat(run.getStderr()).contains("\r[####", "0 broken links");
        assertThat(listExportedFiles())
                .containsExactlyInAnyOrder(
                        "index.html",
                        "docs/index.html",
                        "posts/a b/index.html",
                        "404.html",
                        "news",
                        "news.xml",
                        "fr/index.html",
                        "fr/docs/index.html",
                        "fr/posts/a b/index.html",
                        "fr/404.html",
                        "fr/news",
                        "fr/news.xml",
                        "guide/index.xml",
                        "guide/index.html",
                        "fr/guide/index.html",
                        "name.xsl",
                        "logo.png");
        try (RunningPlaten server = RunningPlaten.start(site)) {
            for (String file : listExportedFiles()) {
                String path = ResolvedLink.encodePath("/" + file).replaceFirst("(?<=%20b)/index.html$|index.html$", "");
                assertThat(out.resolve(file)).hasBinaryContent(server.get(path).getBytes());
            }
        }
    }

    @Test
    void aRouteIsEnumeratedFromItsSourceInEachLanguage() throws IOException {
        site.write("site.xml", """
                        <site languages="en fr" stylesheet="xsl/site.xsl">
                          <source name="items"><sql>SELECT id, kind FROM items</sql></source>
                          <route path="/{kind}/{id:\\d+}" page="pages/item.xml" export="items"/>
                          <route path="/by/{code}" page="pages/code.xml" export="items"/>
                          <route path="/items.csv" page="pages/csv.xml"/>
                        </site>""")
                .write("migrations/V1__items.sql", "CREATE TABLE items (id INT, kind VARCHAR(9));")
                .write("migrations/V2__rows.sql", "INSERT INTO items VALUES (1, 'a $1'), (2, '..');")
                .write("pages/item.xml", "<page><param name='kind'/><param name='id'/></page>")
                .write("pages/code.xml", "<page><param name='code'/></page>")
                .write("pages/csv.xml", "<page><csv source='items'/></page>");

        CommandResult run = runPlaten("export", site.getRoot(), out).assertExitCode(1);

        assertThat(run.getStderr()).contains("replayed in memory");
        assertThat(run.getStdout())
                .contains("site.xml:4:", "no value for {code}; it has id, kind", "../2/index.html was not written");
        assertThat(listExportedFiles())
                .containsExactlyInAnyOrder(
                        "index.html",
                        "a $1/1/index.html",
                        "items.csv",
                        "fr/index.html",
                        "fr/a $1/1/index.html",
                        "fr/items.csv");
        assertThat(out.resolve("items.csv")).content().contains("1,\"a $1\"");
    }

    @Test
    void reportsLinksThatCannotBeExported() throws IOException {
        site.write("pages/index.xml", createPage("""
                        <a href="/gone"/><a href="/staff"/><a href="/search?q=a"/><img src="lost.png"/>
                        <a href="https://example.org/gone"/><a href="mailto:a@example.org"/><a href="#top"/>"""))
                .write("site.xml", "<site stylesheet='xsl/site.xsl'><accounts/></site>")
                .write("pages/staff.xml", "<page roles='staff'><content>private</content></page>")
                .write(
                        "pages/vote.xml",
                        "<page><form><field name='a'/><check><sql>SELECT :a</sql></check></form></page>")
                .write("pages/search.xml", "<page><param name='q' required='true'/></page>");

        assertThat(runPlaten("export", site.getRoot(), out)
                        .assertExitCode(1)
                        .getStdout()
                        .lines())
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("note: links give /search a query"),
                        line -> assertThat(line)
                                .startsWith("skipped: /search answers 400")
                                .contains("\"q\""),
                        line -> assertThat(line).isEqualTo("skipped: /staff needs a sign-in."),
                        line -> assertThat(line).isEqualTo("skipped: /vote takes a form."),
                        line -> assertThat(line).isEqualTo("broken link: /gone answers 404 Not Found. Linked from /"),
                        line -> assertThat(line).startsWith("broken link: /lost.png"));
        assertThat(listExportedFiles()).containsExactly("index.html");
    }

    @Test
    void redirectsAndRelativeLinksWorkOnAStaticHostUnderAnyPath() {
        site.write("site.xml", "<site stylesheet='xsl/site.xsl'><redirect path='/old' to='/a?b=1&amp;c'/></site>")
                .write(
                        "pages/a.xml",
                        createPage("<a href='b?x=1&amp;y'/><img srcset='b 1x, /in/b 2x'/><a href='#top'/>"))
                .write("pages/b.xml", createPage(""));

        assertThat(runPlaten("export", site.getRoot(), out, "--server.servlet.context-path=/in")
                        .assertSuccess()
                        .getStdout())
                .isEmpty();

        assertThat(out.resolve("old/index.html")).content().contains("content=\"0; url=/in/a?b=1&amp;c\"");
        assertThat(out.resolve("a/index.html"))
                .content()
                .contains("<a href=\"../b?x=1&#38;y\">", "srcset=\"../b 1x, /in/b 2x\"", "<a href=\"#top\">");
    }

    @Test
    void rebasesRelativeUrlsInInlineCss() {
        site.write("pages/a.xml", createPage("""
                <style>@import "b.css"; p { background: url( 'c.png'), url(/d.png), url(data:,e); fill: url(#f) }</style>
                <p style="background: url(g.png)"/>"""));

        runPlaten("export", site.getRoot(), out).assertSuccess();

        assertThat(out.resolve("a/index.html"))
                .content()
                .contains(
                        "@import \"../b.css\"; p { background: url( '../c.png'), url(/d.png), url(data:,e); fill: url(#f) }",
                        "style=\"background: url(../g.png)\"");
    }

    @Test
    void htmlLinksOptionRewritesLinksExceptToFeeds() throws IOException {
        try (TestSite directory = TestSite.createEmpty()) {
            directory
                    .write("index.html", "<a href=a.xml#b>a</a> <a href='feed.xml'>feed</a>")
                    .write("a.xml", createStyledDocument("name.xsl", "<a/>"))
                    .write("feed.xml", createStyledDocument("name.xsl", "<rss/>"))
                    .write("name.xsl", createPrintingStylesheet("", "name(/*)"));

            assertThat(runPlaten("export", directory.getRoot(), out)
                            .assertSuccess()
                            .getStdout())
                    .contains("--html-links");
            assertThat(out.resolve("index.html")).hasSameBinaryContentAs(directory.resolvePath("index.html"));

            runPlaten("export", directory.getRoot(), out, "--html-links").assertSuccess();
            assertThat(out.resolve("index.html")).hasContent("<a href=a.html#b>a</a> <a href='feed.xml'>feed</a>");
            assertThat(out.resolve("a.html")).hasContent("a");
        }
    }

    @Test
    void retainsPreviousFilesWhenExportIsIncomplete() {
        site.write("pages/a.xml", createPage("first"));
        runPlaten("export", site.getRoot(), out).assertSuccess();
        site.addPage("a", "", createPrintingStylesheet("", "error()"))
                .write(
                        "site.xml",
                        "<site stylesheet='xsl/site.xsl'><route path='/{*rest}' page='pages/deep.xml'/></site>")
                .write("pages/deep.xml", "<page><param name='rest'/><content><a href='more/'/></content></page>")
                .write("pages/index.xml", createPage("<a href='more/'/>"));

        assertThat(runPlaten("export", site.getRoot(), out, "--max-linked=3")
                        .assertExitCode(1)
                        .getStdout())
                .contains("xsl/a.xsl:1:", "more than 3 further URLs, such as /more/more/more/more/");
        assertThat(out.resolve("a/index.html")).content().contains("first");
    }
}
