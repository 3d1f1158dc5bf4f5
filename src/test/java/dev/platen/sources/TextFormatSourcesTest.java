package dev.platen.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.nio.charset.Charset;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** CSV and Markdown as sources and documents, on one server. */
class TextFormatSourcesTest {

    private static final String PRINT_DOCUMENT =
            TestSite.createPrintingStylesheet("lang", "serialize(/, map{'omit-xml-declaration': true()})");

    @AutoClose
    static final TestSite site = new SourceSite()
            .addSource("people", "", "<file path='data/people.csv'/>")
            .addPage("people", "<data source='people' page='p' size='1'/>")
            .addSource("edited", "", "<file path='data/edited.csv'/>")
            .addSource("legacy", "", """
                    <file path='data/legacy.csv' encoding='windows-1252' separator='semicolon' decimal='comma'
                          header-line='2' header-rows='2' footer-rows='1'/>""")
            .addSource("note", "", "<file path='data/note.md'/>")
            .addSource("texts", "", """
                    <files glob='data/texts/**/*.{xml,md}'><column name='title' select='//title'/></files>""")
            .addSource("books", "", "<files glob='data/books/*.xml'><column name='text' select='/'/></files>")
            .build()
            .write("xsl/print.xsl", PRINT_DOCUMENT)
            .write(
                    "pages/document.xml",
                    "<page document='data/{f}' stylesheet='xsl/print.xsl'><param name='f'/></page>")
            .write("data/people.csv", "name,age\nAnn,30\nBob,\n")
            .write("data/edited.csv", "a,b\n1,2\n")
            .write(
                    "data/legacy.csv",
                    "Date;\"2030\na,b;c\n;kg\nZoé;1,234\nTotal;1,234\n".getBytes(Charset.forName("windows-1252")))
            .write("data/note.md", "a<br>b")
            .write("data/texts/a.xml", "<text><title>A</title></text>")
            .write("data/texts/2030/b.md", "---\ntitle: B\n---\n")
            .write("data/texts/c.png", "image");

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(site);

    @Test
    void csvSourceIsPaged() {
        assertThat(platen.getPage("/people?p=2"))
                .isEqualTo(
                        "<rows page=\"2\" size=\"1\" offset=\"1\" previous=\"1\"><row><name>Bob</name></row></rows>");
    }

    @Test
    void csvAttributesOverrideDetection() {
        assertThat(platen.getPage("/legacy")).isEqualTo("<rows><row><a_b>Zoé</a_b><c>1.234</c></row></rows>");
    }

    @Test
    void malformedCsvRetainsLastValidRowsUntilItIsFixed() {
        String rows = platen.getPage("/edited");

        site.write("data/edited.csv", "a,b\n1,2\n3,4,5\n");
        assertThat(SourceSite.getLastError(platen, "edited")).startsWith("data/edited.csv:3:1: cell 3");
        assertThat(platen.getPage("/edited")).isEqualTo(rows);

        site.write("data/edited.csv", "a,b\n3,4\n");
        await().until(() -> platen.getPage("/edited").equals("<rows><row><a>3</a><b>4</b></row></rows>"));
    }

    @Test
    void csvIsAPageDocument() {
        assertThat(platen.getPage("/document?f=people.csv")).startsWith("<rows><row><name>Ann</name><age>30</age>");
    }

    @Test
    void globListsSeveralExtensions() {
        assertThat(platen.getPage("/texts")).isEqualTo("""
                <rows><row name="b" path="data/texts/2030/b.md" slug="2030/b"><title>B</title></row>\
                <row name="a" path="data/texts/a.xml" slug="a"><title>A</title></row></rows>""");
    }

    @Test
    void editOfAnXIncludedFileUpdatesItsRow() {
        site.write("data/part.md", "first")
                .write(
                        "data/books/a.xml",
                        "<a><include xmlns='http://www.w3.org/2001/XInclude' href='../part.md'/></a>");
        await().until(() -> platen.getPage("/books").contains("<text>first</text>"));

        site.write("data/part.md", "second");

        await().until(() -> platen.getPage("/books").contains("<text>second</text>"));
    }

    @Test
    void refreshAppliesMarkdownHtmlToCachedDocumentsAndSources() {
        assertNoteContains("a&lt;br&gt;b");

        site.replace("site.xml", "<site ", "<site markdown-html='allow' ");
        platen.refresh();
        assertNoteContains("a<br/>b");

        site.replace("site.xml", "markdown-html='allow'", "");
        platen.refresh();
        assertNoteContains("a&lt;br&gt;b");
    }

    private static void assertNoteContains(String expected) {
        assertThat(platen.getPage("/note")).contains(expected);
        assertThat(platen.getPage("/document?f=note.md")).contains(expected);
    }
}
