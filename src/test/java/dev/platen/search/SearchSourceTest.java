package dev.platen.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.sources.SourceSite;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The {@code <search>} source on one server. Each test has its own documents and words. */
@Tag("slow")
class SearchSourceTest {

    @AutoClose
    static final TestSite site = new SourceSite()
            .addSource("hits", "", """
                    <search glob='data/texts/**/*.{xml,md}' text='/*/body' query='{q}'>
                      <column name='title' select='//title'/>
                      <column name='author' select='//author' weight='2'/>
                    </search>""")
            .addPage("hits", "<param name='q'/><data source='hits' page='p' size='1'/>")
            .build()
            .write("data/texts/a.xml", "<text><title>A</title><body>Presses &lt;b>press</body></text>")
            .write("data/texts/deep/b.md", "---\ntitle: B\n---\nOne <script> *press* of many");

    @AutoClose
    static final RunningPlaten platen =
            RunningPlaten.start(site, "platen.refresh.check.max-pages=20", "platen.refresh.check.timeout=1m");

    @BeforeAll
    static void awaitIndex() {
        await().until(() -> getIndexStatus().path("state").asString().equals("ready"));
    }

    private static JsonNode getIndexStatus() {
        return SourceSite.getStatus(platen, "hits").path("index");
    }

    private static String search(String query) {
        return platen.getPage("/hits?q=" + query).replaceAll("<score>\\d+\\.\\d{4}</score>", "<score/>");
    }

    private static void awaitTotal(String query, int expected) {
        await().untilAsserted(() -> assertThat(search(query)).startsWith("<rows total=\"" + expected + "\""));
    }

    private static String createText(String body) {
        return "<text><body>" + body + "</body></text>";
    }

    @Test
    void rowsHaveColumnsScoreAndSnippet() {
        assertThat(search("pressed")).isEqualTo("""
                <rows total="2" page="1" size="1" offset="0" next="2">\
                <row name="a" path="data/texts/a.xml" slug="a"><title>A</title><score/>\
                <snippet><mark>Presses</mark> &lt;b&gt;<mark>press</mark></snippet></row></rows>""");
    }

    @Test
    void lastPageHasNoNextPage() {
        assertThat(search("pressed&p=2")).isEqualTo("""
                <rows total="2" page="2" size="1" offset="1" previous="1">\
                <row name="b" path="data/texts/deep/b.md" slug="deep/b"><title>B</title><score/>\
                <snippet>One &lt;script&gt; <mark>press</mark> of many</snippet></row></rows>""");
    }

    @Test
    void pageFarPastTheEndHasNoRows() {
        assertThat(search("pressed&p=2147483647"))
                .startsWith("<rows total=\"2\"")
                .doesNotContain("<row ", "next");
    }

    @Test
    void absentQueryHasNoRows() {
        assertThat(platen.getPage("/hits")).isEqualTo("<rows total=\"0\" page=\"1\" size=\"1\" offset=\"0\"/>");
    }

    @Test
    void cachedResultsFollowTheDisk() {
        awaitTotal("quoin", 0);
        site.write("data/texts/new/c.xml", createText("quoin"));
        awaitTotal("quoin", 1);
        site.write("data/texts/new/c.xml", createText("chase"));
        awaitTotal("quoin", 0);
        awaitTotal("chase", 1);
        site.delete("data/texts/new/c.xml");
        awaitTotal("chase", 0);
    }

    @Test
    void editOfAnXIncludedFileUpdatesTheIncludingDocument() {
        site.write("data/chapter.xml", "<p>frisket</p>")
                .write(
                        "data/texts/d.xml",
                        createText("<include xmlns='http://www.w3.org/2001/XInclude' href='../chapter.xml'/>"));
        awaitTotal("frisket", 1);

        site.write("data/chapter.xml", "<p>tympan</p>");

        awaitTotal("tympan", 1);
    }

    @Test
    void malformedFileIsReportedAndRetainsItsLastValidVersion() {
        site.write("data/texts/e.xml", createText("galley"));
        awaitTotal("galley", 1);

        site.write("data/texts/e.xml", "<text>\n<body>");
        await().until(() -> getIndexStatus().path("errors").toString().contains("data/texts/e.xml:2:"));
        assertThat(search("galleys")).startsWith("<rows total=\"1\"");

        site.delete("data/texts/e.xml");
        await().until(() -> getIndexStatus().path("errors").isEmpty());
        awaitTotal("galley", 0);
    }

    @Test
    void refreshRetainsTheIndexOfAChangedQuery() {
        // Only the existing index has the last valid version of this file.
        site.write("data/texts/f.xml", createText("kern"));
        awaitTotal("kern", 1);
        site.write("data/texts/f.xml", "<text>");

        site.replace("site.xml", "query='{q}'", "query='{q} -excluded'");
        platen.refresh();

        assertThat(search("kerns")).startsWith("<rows total=\"1\"");
        site.replace("site.xml", " -excluded", "").delete("data/texts/f.xml");
        platen.refresh();
    }

    @Test
    void weightedColumnSeparatesTheWordsOfAdjacentElements() {
        site.write("data/texts/g.xml", "<text><author><forename>Jane</forename><surname>Roe</surname></author></text>");

        awaitTotal("roe", 1);
        assertThat(search("roe")).contains("<author>Jane Roe</author>");
    }

    @Test
    void refreshAppliesANewCatalogToTheIndex() {
        site.write("data/sort.xml", "<p>ligature</p>")
                .write("data/catalog.xml", """
                        <catalog xmlns='urn:oasis:names:tc:entity:xmlns:xml:catalog'>
                          <uri name='urn:example:sort' uri='sort.xml'/>
                        </catalog>""")
                .write(
                        "data/texts/h.xml",
                        createText("<include xmlns='http://www.w3.org/2001/XInclude' href='urn:example:sort'/>"));
        await().until(() -> getIndexStatus().path("errors").toString().contains("data/texts/h.xml"));

        site.replace("site.xml", "<site ", "<site catalog='data/catalog.xml' ");
        platen.refresh();

        awaitTotal("ligature", 1);
    }

    @Test
    void rejectedRefreshBuildsNoIndex() {
        String source = "<source name='other'><search glob='data/other/*.xml' query='a'/></source>";
        site.replace("site.xml", "</site>", source + "</site>")
                .addPage("other", "<data source='other'/>", TestSite.createPrintingStylesheet("other", "$other"))
                .replace("pages/index.xml", "xsl/site.xsl", "xsl/failing.xsl")
                .write("xsl/failing.xsl", TestSite.createPrintingStylesheet("lang", "error((), $lang)"));
        try {
            long indexerCount = countIndexerThreads();

            assertThat(platen.getRefreshErrors().toString()).contains("would no longer render");

            assertThat(countIndexerThreads()).isLessThanOrEqualTo(indexerCount);
        } finally {
            site.replace("site.xml", source, "")
                    .delete("pages/other.xml")
                    .replace("pages/index.xml", "xsl/failing.xsl", "xsl/site.xsl");
        }
    }

    private static long countIndexerThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("search-indexer-"))
                .count();
    }

    @Test
    void invalidDefinitionRejectsTheRefresh() {
        String source = "<source name='bad'><search glob='xsl/*.xsl' text='(' query='{q}'>"
                + "<column name='score' select='1' weight='0'/></search></source>";
        site.replace("site.xml", "</site>", source + "</site>");
        try {
            assertThat(String.join("\n", platen.getRefreshErrors()))
                    .contains("is not accessible", "text is not valid XPath", "has a <score>", "weight=\"0\"");
        } finally {
            site.replace("site.xml", source, "");
        }
    }
}
