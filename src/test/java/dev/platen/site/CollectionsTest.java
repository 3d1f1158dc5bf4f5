package dev.platen.site;

import static dev.platen.testing.TestSite.createPrintingStylesheet;
import static dev.platen.testing.TestSite.createStylesheet;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code collection()} and catalogs, on files that change. */
class CollectionsTest {

    private static final String CATALOG = "<catalog xmlns='urn:oasis:names:tc:entity:xmlns:xml:catalog'>%s</catalog>";

    private static TestSite site;
    private static RunningPlaten platen;

    @BeforeAll
    static void startServer() {
        site = TestSite.createMinimal()
                .write("site.xml", "<site stylesheet='xsl/site.xsl' catalog='data/catalog.xml'/>")
                .addPage("eval", "<param name='q'/>", createStylesheet("""
                        <xsl:param name='q'/><xsl:output method='text'/>
                        <xsl:template match='/'><xsl:try><xsl:value-of separator=' '><xsl:evaluate xpath='$q'/></xsl:value-of>
                          <xsl:catch xmlns:err='http://www.w3.org/2005/xqt-errors' select='$err:description'/></xsl:try></xsl:template>"""))
                .write("pages/document.xml", "<page document='data/{name}.xml'><param name='name'/></page>")
                .write("data/texts/b.xml", "<t>b</t>")
                .write("data/texts/a é.xml", "<t>a</t>")
                .write("data/texts/sub/c.xml", "<t>c</t>")
                .write("data/texts/.hidden.xml", "<t>hidden</t>")
                .write("data/texts/b.xml.bak", "<t>backup</t>")
                .write("../outside/o.xml", "<t>outside</t>")
                .link("data/texts/link.xml", "../../../outside/o.xml")
                .link("data/linked", "../../outside")
                .write("data/mixed/a.json", "{\"k\": \"json\"}")
                .write("data/mixed/b.txt", "text")
                .write("data/mixed/c.xml", "<broken>")
                .write("data/mixed/d.xml", "<t>d</t>")
                .write("xsl/lib/a.xml", "<t>application</t>")
                .write("data/catalog.xml", CATALOG.formatted("""
                        <public publicId='-//T//DTD T//EN' uri='dtd/t.dtd'/>
                        <rewriteURI uriStartString='urn:lib:' rewritePrefix='../xsl/lib/'/>
                        <uri name='urn:é' uri='texts/a é.xml'/>
                        <uri name='urn:site' uri='../site.xml'/>
                        <uri name='urn:file' uri='OUTSIDE/o.xml'/>
                        <nextCatalog catalog='OUTSIDE/catalog.xml'/>
                        <nextCatalog catalog='next.xml'/>"""))
                .write(
                        "data/next.xml",
                        CATALOG.formatted(
                                "<system systemId='urn:next' uri='texts/b.xml'/><nextCatalog catalog='catalog.xml'/>"))
                .write(
                        "../outside/catalog.xml",
                        CATALOG.formatted("<uri name='urn:outside' uri='site:/data/texts/b.xml'/>"))
                .write("data/dtd/t.dtd", "<!ENTITY % m SYSTEM 'm.ent'>%m;")
                .write("data/dtd/m.ent", "<!ENTITY e 'entity'>")
                .write("data/typed.xml", "<!DOCTYPE t PUBLIC '-//T//DTD T//EN' 'urn:unknown'><t>&e;</t>")
                .write("xsl/lib/b.xsl", createPrintingStylesheet("", "'imported'"))
                .addPage("import", "", createStylesheet("<xsl:import href='urn:lib:b.xsl'/>"))
                .write(
                        "schema/lib.xsd",
                        "<schema xmlns='http://www.w3.org/2001/XMLSchema'><element name='t' type='int'/></schema>")
                .write(
                        "schema/a.xsd",
                        "<schema xmlns='http://www.w3.org/2001/XMLSchema'><include schemaLocation='urn:xsd'/></schema>")
                .write("data/number.xml", "<t>1</t>")
                .write("pages/valid.xml", "<page document='data/number.xml'><validate schema='schema/a.xsd'/></page>");
        site.replace(
                        "data/catalog.xml",
                        "OUTSIDE/",
                        site.resolvePath("../outside").toUri().toString())
                .replace("data/catalog.xml", "<public", "<uri name='urn:xsd' uri='../schema/lib.xsd'/><public");
        platen = RunningPlaten.start(site);
    }

    @AfterAll
    static void stopServer() throws IOException {
        platen.close();
        site.close();
    }

    private static String toPath(String xpath) {
        return "/eval?q=" + URLEncoder.encode(xpath, UTF_8);
    }

    private static String evaluate(String xpath) {
        return platen.getPage(toPath(xpath));
    }

    private static void awaitCacheHit(String xpath) {
        await().untilAsserted(() ->
                assertThat(platen.get(toPath(xpath)).getHeader("Cache-Status")).contains("hit"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            collection('../data/texts')                                     ! a b
            collection('../data/texts/?recurse=yes')/t                      ! a b c
            collection('../data/texts?select=[bc].(xml|tei);recurse=yes')   ! b c
            collection('../data/texts?stable=no')                           ! a b
            collection('lib?select=*.xml')                                  ! application
            uri-collection('../data/texts')                                 ! site:/data/texts/a%20%C3%A9.xml site:/data/texts/b.xml
            document-uri(collection('../data/texts')[2])                    ! site:/data/texts/b.xml
            collection('../data/texts')[1] is doc(uri-collection('../data/texts')[1]) ! true
            collection('../data/mixed?select=*.json')?k                     ! json
            collection('../data/mixed?select=*.txt')                        ! text
            collection('../data/mixed?select=*.xml;on-error=ignore')        ! d
            doc('../data/typed.xml')                                        ! entity
            doc('urn:lib:a.xml')                                            ! application
            doc('urn:é')                                                    ! a
            doc('urn:next')                                                 ! b
            """)
    void readsFilesInScope(String xpath, String expected) {
        assertThat(evaluate(xpath)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            collection('../data/none')                  ! there is no directory data/none/
            collection('../data/linked')                ! there is no directory data/linked/
            collection('../data/mixed?select=*.xml')    ! data/mixed/c.xml:1:
            collection('..?recurse=yes')                ! outside the access scope
            uri-collection('../pages')                  ! outside the access scope
            uri-collection('../data/%2e%2e/pages')      ! outside the access scope
            uri-collection('../../outside')             ! outside the access scope
            doc('urn:site')                             ! outside the access scope
            unparsed-text('urn:file')                   ! outside the access scope
            doc('urn:outside')                          ! outside the access scope
            """)
    void reportsUnreadableResource(String xpath, String message) {
        String name = "error" + Integer.toHexString(xpath.hashCode());
        site.write("data/" + name + ".xml", TestSite.createStyledDocument(name + ".xsl", "<a/>"))
                .write("data/" + name + ".xsl", createStylesheet("""
                        <xsl:template match='/' xmlns:err='http://www.w3.org/2005/xqt-errors'>
                          <xsl:try><xsl:value-of select="%s"/><xsl:catch select='$err:description'/></xsl:try>
                        </xsl:template>""".formatted(xpath)));

        assertThat(platen.getPage("/document?name=" + name)).contains(message);
    }

    @Test
    void publicStylesheetCannotListData() {
        site.write("public/a.xml", TestSite.createStyledDocument("a.xsl", "<a/>"))
                .write("public/a.xsl", createPrintingStylesheet("", "uri-collection('site:/data/texts')"));

        assertThat(platen.get("/a.html").getStatus()).isEqualTo(500);
    }

    @Test
    void cachedPageFollowsAddedEditedAndDeletedFiles() {
        String xpath = "collection('../data/live?recurse=yes')";
        site.write("data/live/a.xml", "<t>1</t>");
        awaitCacheHit(xpath);

        site.write("data/live/new/b.xml", "<t>2</t>");
        await().untilAsserted(() -> assertThat(evaluate(xpath)).isEqualTo("1 2"));
        site.write("data/live/a.xml", "<t>3</t>");
        await().untilAsserted(() -> assertThat(evaluate(xpath)).isEqualTo("3 2"));
        site.delete("data/live/new");
        await().untilAsserted(() -> assertThat(evaluate(xpath)).isEqualTo("3"));
    }

    @Test
    void cachedPageFollowsRenamedFile() throws IOException {
        String xpath = "collection('../data/renamed')";
        site.write("data/renamed/a.xml", "<t>1</t>").write("data/renamed/b.xml", "<t>2</t>");
        awaitCacheHit(xpath);

        Files.move(site.resolvePath("data/renamed/a.xml"), site.resolvePath("data/renamed/c.xml"));

        await().untilAsserted(() -> assertThat(evaluate(xpath)).isEqualTo("2 1"));
    }

    @Test
    void cachedPageFollowsIncludedFileThatAppears() {
        String xpath = "collection('../data/including')";
        site.write("data/including/a.xml", """
                <t><include xmlns='http://www.w3.org/2001/XInclude' href='../late.xml'><fallback>none</fallback></include></t>""");
        awaitCacheHit(xpath);
        assertThat(evaluate(xpath)).isEqualTo("none");

        site.write("data/late.xml", "<t>late</t>");

        await().untilAsserted(() -> assertThat(evaluate(xpath)).isEqualTo("late"));
    }

    @Test
    void catalogMapsImport() {
        assertThat(platen.getPage("/import")).isEqualTo("imported");
    }

    @Test
    void importResolvesNameOutsideAscii() {
        site.write("data/styled.xml", TestSite.createStyledDocument("styled.xsl", "<a/>"))
                .write("data/styled.xsl", createStylesheet("<xsl:import href='thème.xsl'/>"))
                .write("data/thème.xsl", createPrintingStylesheet("", "'theme'"));

        assertThat(platen.getPage("/document?name=styled")).isEqualTo("theme");
    }

    @Test
    void catalogMapsSchema() {
        assertThat(platen.getPage("/valid")).isEqualTo("1");
    }

    @Test
    void cachedPageFollowsCatalogEdit() {
        awaitCacheHit("doc('urn:later')");

        site.replace("data/next.xml", "<nextCatalog", "<uri name='urn:later' uri='texts/sub/c.xml'/><nextCatalog");

        await().untilAsserted(() -> assertThat(evaluate("doc('urn:later')")).isEqualTo("c"));
    }

    @ParameterizedTest
    @CsvSource({
        "'', urn:lib:b.xsl",
        "pages/index.xml, outside the access scope",
        "xsl/none.xml, there is no file xsl/none.xml"
    })
    void refreshAppliesChangedCatalogAttribute(String catalog, String error) {
        site.replace("site.xml", "catalog='data/catalog.xml'", "catalog='" + catalog + "'");
        try {
            assertThat(platen.getRefreshErrors())
                    .anySatisfy(message -> assertThat(message).contains(error));
        } finally {
            site.replace("site.xml", "catalog='" + catalog + "'", "catalog='data/catalog.xml'");
        }
    }
}
