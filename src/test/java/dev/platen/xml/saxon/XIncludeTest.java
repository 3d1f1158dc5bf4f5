package dev.platen.xml.saxon;

import static dev.platen.testing.TestSite.createPrintingStylesheet;
import static dev.platen.testing.TestSite.createStylesheet;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.testing.MemorySite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XIncludeTest {

    private static final String XI = " xmlns:xi='http://www.w3.org/2001/XInclude'";

    private final MemorySite site = new MemorySite()
            .withFile("data/parts/a.xml", """
                    <!DOCTYPE a [<!ATTLIST p key ID #IMPLIED>]>
                    <a><t>T</t><p key='dtd'>1</p><p xml:id='xml'>2</p><p id='plain'>3<n:q xmlns:n='urn:n'>4</n:q></p></a>""")
            .withFile("data/parts/nested.xml", "<n" + XI + "><xi:include href='a.xml'/></n>")
            .withFile("data/parts/latin.txt", "<é>".getBytes(ISO_8859_1))
            .withFile("site.xml", "<secret>secret</secret>")
            .withFile("pages/a.xml", "<secret>secret</secret>");

    private String evaluate(String content, String xpath) {
        return site.withFile("data/book.xml", "<book" + XI + ">\n" + content + "</book>")
                .withFile("xsl/a.xsl", createPrintingStylesheet("", xpath))
                .render("data/book.xml", "xsl/a.xsl");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            href='parts/a.xml'                                                     ! T1234
            href='parts/nested.xml'                                                ! T1234
            href='parts/a.xml' xpointer='dtd'                                      ! 1
            href='parts/a.xml' xpointer='xml'                                      ! 2
            href='parts/a.xml' xpointer='plain'                                    ! 34
            href='parts/nested.xml' xpointer='dtd'                                 ! 1
            href='parts/a.xml' xpointer='element(/1/3)'                            ! 2
            href='parts/a.xml' xpointer='element(none) element(plain/1)'           ! 4
            href='parts/a.xml' xpointer='xpointer(/a/*[not(self::t)])'             ! 1234
            href='parts/a.xml' xpointer="xpointer(id('plain')/text())"             ! 3
            href='parts/a.xml' xpointer="xpointer(//p[@key='dtd'] | /a/t)"         ! T1
            href='parts/a.xml' xpointer='xmlns(m=urn:n)xpointer(//m:q)'            ! 4
            href='a.xml' xml:base='parts/'                                         ! T1234
            href='parts/latin.txt' parse='text' encoding='ISO-8859-1'              ! <é>
            """)
    void includesSelectedContent(String attributes, String expected) {
        assertThat(evaluate("<xi:include " + attributes + "/>", "normalize-space(/)"))
                .isEqualTo(expected);
    }

    @Test
    void resolvesXmlBaseThatNeedsEscaping() {
        site.withFile("data/é x/a.xml", "<a>escaped</a>");

        assertThat(evaluate("<p xml:base='é x/'><xi:include href='a.xml'/></p>", "//a, //a/@xml:base"))
                .isEqualTo("escaped a.xml");
    }

    @ParameterizedTest
    @CsvSource({"'', 0", "<a/><b/>, 2"})
    void rootInclusionMustYieldOneElement(String fallback, int elementCount) {
        site.withFile(
                        "data/root.xml",
                        "<xi:include%s href='none.xml'><xi:fallback>%s</xi:fallback></xi:include>"
                                .formatted(XI, fallback))
                .withFile("xsl/a.xsl", createPrintingStylesheet("", "."));

        assertThatThrownBy(() -> site.render("data/root.xml", "xsl/a.xsl"))
                .hasMessageStartingWith("data/root.xml:1:")
                .hasMessageEndingWith("must include one element, but includes " + elementCount);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "doc('../data/entity.xml')"})
    void resolvesHrefAgainstExternalEntity(String document) {
        site.withFile("data/parts/e.ent", "<e><xi:include href='a.xml' xpointer='xml'/></e>")
                .withFile("data/entity.xml", "<!DOCTYPE r [<!ENTITY e SYSTEM 'parts/e.ent'>]><r" + XI + ">&e;</r>");

        assertThat(evaluate(
                        "<xi:include href='entity.xml'/>", "(" + document + ") ! (//p, base-uri(//p), base-uri(//e))"))
                .isEqualTo("2 site:/data/parts/a.xml site:/data/parts/e.ent");
    }

    @Test
    void includesMarkdown() {
        site.withFile("data/parts/note.md", "# Note");

        assertThat(evaluate("<xi:include href='parts/note.md'/>", "//h1, base-uri(//h1)"))
                .isEqualTo("Note site:/data/parts/note.md");
    }

    @Test
    void includesFromSameDocument() {
        assertThat(evaluate("<p xml:id='x'>1</p><xi:include xpointer='x'/>", "normalize-space(/)"))
                .isEqualTo("11");
    }

    @Test
    void includedElementsRetainBaseUriAndIds() {
        assertThat(evaluate("<xi:include href='parts/nested.xml'/>", "//@xml:base, base-uri(//t), id('dtd')"))
                .isEqualTo("parts/nested.xml a.xml site:/data/parts/a.xml 1");
    }

    @Test
    void stripSpaceAppliesToJoinedText() {
        site.withFile("data/x.txt", "x")
                .withFile("data/book.xml", "<b" + XI + "> <p> <xi:include href='x.txt' parse='text'/> </p> </b>")
                .withFile("xsl/a.xsl", createStylesheet("<xsl:strip-space elements='*'/><xsl:output method='text'/>"));

        assertThat(site.render("data/book.xml", "xsl/a.xsl")).isEqualTo(" x ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"href='none.xml'", "href='parts/a.xml' xpointer='none'", "href='../site.xml'"})
    void fallbackReplacesUnreadableResource(String attributes) {
        String include = "<xi:include " + attributes
                + "><xi:fallback>f<xi:include href='parts/a.xml' xpointer='xml'/></xi:fallback></xi:include>";

        assertThat(evaluate(include, "normalize-space(/)")).isEqualTo("f2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            href='none.xml'                                              ! there is no file data/none.xml
            href='parts/a.xml' xpointer='none'                           ! selects nothing in data/parts/a.xml
            href='parts/a.xml#dtd'                                       ! use the xpointer attribute
            href='parts/a.xml' parse='html'                              ! takes parse="xml"
            href='parts/latin.txt' parse='text'                          ! is not in UTF-8
            href='parts/latin.txt' parse='text' encoding='x'             ! is not a known encoding
            href='book.xml'                                              ! cycle: data/book.xml -> data/book.xml
            xpointer='element(/1)'                                       ! form a cycle
            href='../site.xml'                                           ! outside the access scope
            href='../pages/a.xml' parse='text'                           ! outside the access scope
            href='%2e%2e/site.xml' parse='text'                          ! outside the access scope
            href='../../outside.xml'                                     ! outside the access scope
            href='site.xml' xml:base='site:/'                            ! outside the access scope
            href='file:///no/such/file.xml'                              ! outside the access scope
            href='parts/a.xml' xpointer="xpointer(doc('../site.xml'))"   ! supports only child steps
            href='parts/a.xml' xpointer='xpointer(//*[//*[//*]])'        ! supports only child steps
            href='parts/a.xml' xpointer='element(/1/x)'                  ! element() needs an ID
            """)
    void reportsErrorAtInclude(String attributes, String message) {
        assertThatThrownBy(() -> evaluate("<xi:include " + attributes + "/>", "/"))
                .isInstanceOf(DiagnosticException.class)
                .hasMessageStartingWith("data/book.xml:2:")
                .hasMessageContaining(message);
    }

    @Test
    void reportsCycleWithItsFiles() {
        site.withFile("data/b.xml", "<b" + XI + ">\n\n<xi:include href='book.xml'/></b>");

        assertThatThrownBy(() -> evaluate("<xi:include href='b.xml'/>", "/"))
                .hasMessageStartingWith("data/b.xml:3:")
                .hasMessageEndingWith("data/book.xml -> data/b.xml -> data/book.xml");
    }

    @Test
    void reportsMalformedFileDespiteFallback() {
        site.withFile("data/b.xml", "<b>\n\n</c>");

        assertThatThrownBy(() -> evaluate("<xi:include href='b.xml'><xi:fallback/></xi:include>", "/"))
                .hasMessageStartingWith("data/b.xml:3:");
    }

    @ParameterizedTest
    @CsvSource({
        "10, 10, '', 1, 50000 inclusions",
        "4, 10, <e/>, 1000, 1000000 elements",
        "4, 10, x, 100000, 32000000 characters",
        "50, 1, '', 1, limit of 40"
    })
    void rejectsInclusionBomb(int depth, int fanOut, String leaf, int leafCount, String message) {
        for (int level = 0; level < depth; level++) {
            site.withFile(
                    "data/" + level + ".xml",
                    "<l" + XI + ">"
                            + "<xi:include href='%d.xml'/>".formatted(level + 1).repeat(fanOut) + "</l>");
        }
        site.withFile("data/" + depth + ".xml", "<l>" + leaf.repeat(leafCount) + "</l>");

        assertThatThrownBy(() -> evaluate("<xi:include href='0.xml'/>", "/"))
                .hasMessageMatching("data/\\d+\\.xml:1:\\d+: .*")
                .hasMessageContaining(message);
    }

    @Test
    void publicDocumentIsNeverExpanded() {
        site.withFile("public/p.xml", "<p" + XI + "><xi:include href='site:/data/parts/a.xml'/></p>");

        assertThat(evaluate(
                        "<xi:include href='../public/p.xml'/>",
                        "//*!local-name(), doc('../public/p.xml')/p/*/local-name()"))
                .isEqualTo("book p include include");
    }

    @Test
    void includedAndMissingFilesAreDependencies() {
        String content = "<xi:include href='parts/nested.xml'/><xi:include href='new.xml'><xi:fallback/></xi:include>";
        evaluate(content, "/");

        site.withFile("data/parts/a.xml", "<a>edited</a>");
        assertThat(site.render("data/book.xml", "xsl/a.xsl").strip()).isEqualTo("edited");
        site.withFile("data/new.xml", "<a>+new</a>");
        assertThat(site.render("data/book.xml", "xsl/a.xsl").strip()).isEqualTo("edited+new");
    }
}
