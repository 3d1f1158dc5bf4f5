package dev.platen.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Varies the encoding and content of definition files: valid ones render the same page, invalid ones give a located
 * error.
 */
class AuthoringTest {

    private static final Map<String, String> VALID_FILES = Map.of(
            "site.xml", "<site languages='en-US' stylesheet='xsl/site.xsl'>\n<setting name='s'>café</setting>\n</site>",
            "navigation.xml", "<navigation>\n<mode id='café' label='word'/>\n</navigation>",
            "strings/en-US.xml", "<strings>\n<string key='word'>un\n  café</string>\n</strings>",
            "pages/index.xml", "<page title='word'>\n<content>café</content>\n</page>",
            "xsl/site.xsl",
                    TestSite.createPrintingStylesheet(
                            "lang site navigation", "$lang, $site, $navigation//@label, p:title(), 'café', //content"));

    private static final String EXPECTED_PAGE = "en-US café un café un café café café";

    @AutoClose
    static final TestSite site = TestSite.createMinimal();

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(site);

    @BeforeEach
    void resetSite() {
        Stream.of("pages", "xsl", "strings").forEach(site::delete);
        VALID_FILES.forEach(site::write);
    }

    static Stream<Named<Function<String, byte[]>>> createEncoders() {
        return Stream.of(
                Named.of("UTF-8", text -> text.getBytes(UTF_8)),
                Named.of("UTF-8 with a BOM", text -> ("\uFEFF" + text).getBytes(UTF_8)),
                Named.of("UTF-16LE", text -> ("\uFEFF" + text).getBytes(StandardCharsets.UTF_16LE)),
                Named.of(
                        "UTF-16BE",
                        text -> ("\uFEFF<?xml version='1.0' encoding='UTF-16'?>" + text)
                                .getBytes(StandardCharsets.UTF_16BE)),
                Named.of(
                        "Latin-1",
                        text -> ("<?xml version='1.0' encoding='iso-8859-1'?>" + text)
                                .getBytes(StandardCharsets.ISO_8859_1)),
                Named.of("CRLF", text -> text.replace("\n", "\r\n").getBytes(UTF_8)),
                Named.of(
                        "internal entities",
                        text -> ("<!DOCTYPE a [<!ENTITY c 'caf&#233;'>]>" + text.replace("café", "&c;"))
                                .getBytes(UTF_8)),
                Named.of(
                        "stray spaces",
                        text -> text.replaceAll("(key|label|title|languages|stylesheet)='([^']*)'", "$1 = ' $2 '")
                                .getBytes(UTF_8)));
    }

    @ParameterizedTest
    @MethodSource("createEncoders")
    void fileEncodingDoesNotAffectPage(Function<String, byte[]> encoder) {
        VALID_FILES.forEach((path, text) -> site.write(path, encoder.apply(text)));
        platen.refresh();
        assertThat(platen.getPage("/")).isEqualTo(EXPECTED_PAGE);
    }

    @ParameterizedTest
    @CsvSource({"en_US,en-us", "en-us,en_US", "EN-US,en"})
    void acceptsLanguageTagVariants(String inSite, String inFileName) {
        site.replace("site.xml", "en-US", inSite)
                .delete("strings")
                .write("strings/" + inFileName + ".xml", VALID_FILES.get("strings/en-US.xml"));
        platen.refresh();
        assertThat(platen.getPage("/en_us/")).isEqualTo(EXPECTED_PAGE);
    }

    @ParameterizedTest
    @CsvSource({"caf%C3%A9, cafe%CC%81/1, 1", "cafe%CC%81, caf%C3%A9/1, 1", "caf%C3%A9, caf%C3%A9/e%CC%81, e\u0301"})
    void patternRouteMatchesCanonicallyEquivalentLiteral(String literal, String requestPath, String expectedId) {
        site.replace("site.xml", "</site>", "<route path='/" + literal + "/{id}' page='pages/item.xml'/></site>")
                .addPage("item", "<param name='id'/>", TestSite.createPrintingStylesheet("id", "$id"));
        platen.refresh();

        assertThat(platen.getPage("/" + requestPath)).isEqualTo(expectedId);
    }

    @Test
    void reportsUndeclaredEncoding() {
        site.write("pages/index.xml", VALID_FILES.get("pages/index.xml").getBytes(StandardCharsets.ISO_8859_1));
        assertThat(platen.getRefreshErrors())
                .singleElement()
                .asString()
                .startsWith("pages/index.xml:")
                .contains("not in UTF-8");
    }

    @Test
    void reportsAllErrorsInOneRefresh() {
        site.write("site.xml", """
                        <site languages="en-US french!" stylesheet="xsl/site.xsl" nmae="Shop">
                          <rout path="/a" page="pages/index.xml"/>
                          <route path="/b" page="pages/idnex.xml"/>
                          <route path="/c/{id}" page="pages/c.xml"/>
                          <redirect path="/d/{id}" to="/c/{di}"/>
                          <redirect path="/index" to="/c/1"/>
                          <setting/>
                        </site>""")
                .write("navigation.xml", "<navigation>\n<mode label='wrod'/>\n</navigation>")
                .write("strings/fr.xml", "<strings>\n<string key='a'>{0</string>\n<string key='a'/>\n</strings>")
                .write("pages/c.xml", """
                        <page stylesheet="xsl/sit.xsl" max-age="60">
                          <param name="lang"/>
                          <param name="n" type="interger"/>
                          <param name="m" type="integer" min="1" default="0"/>
                        </page>""")
                .write("pages/d.xml", "<html/>")
                .addPage(
                        "e",
                        "",
                        TestSite.createStylesheet(
                                "<xsl:template match='/'>\n<xsl:value-of select=\"p:string('wor')\"/></xsl:template>"))
                .addPage("f", "", TestSite.createStylesheet("\n<xsl:import href='sitee.xsl'/>"));

        assertThat(platen.getRefreshErrors())
                .satisfiesExactly(Stream.of(
                                "navigation.xml:2: no string \"wrod\" in strings/en-US.xml; did you mean \"word\"?",
                                "pages/c.xml:1: max-age=\"60\" must be a duration with its unit",
                                "pages/c.xml:1: there is no file xsl/sit.xsl; did you mean \"xsl/site.xsl\"?",
                                "pages/c.xml:2: the name \"lang\" is reserved",
                                "pages/c.xml:3: type=\"interger\" must be one of string, integer, decimal, boolean, date; did you mean \"integer\"?",
                                "pages/c.xml:4: the default must be at least 1",
                                "pages/d.xml:1: the root element must be <page>, not <html>",
                                "pages/index.xml:1: /index is already routed by site.xml:6",
                                "site.xml:1: <site> has no attribute \"nmae\"; did you mean \"name\"?",
                                "site.xml:1: \"french!\" is not a language tag",
                                "site.xml:2: <site> cannot contain <rout>; did you mean \"route\"?",
                                "site.xml:3: there is no page pages/idnex.xml; did you mean \"pages/index.xml\"?",
                                "site.xml:4: pages/c.xml has no <param name=\"id\"/> to take {id}",
                                "site.xml:5: to uses {di}, which path lacks; did you mean \"id\"?",
                                "site.xml:7: <setting> needs the attribute \"name\"",
                                "strings/fr.xml:2: \"a\" is not a valid message",
                                "strings/fr.xml:3: <string> \"a\" is already defined on line 2",
                                "xsl/e.xsl:2: no string \"wor\" in strings/en-US.xml; did you mean \"word\"?",
                                "xsl/f.xsl:2: there is no file xsl/sitee.xsl; did you mean \"xsl/site.xsl\"?")
                        .map(AuthoringTest::startsWith)
                        .toArray(DiagnosticAssertion[]::new));
    }

    private interface DiagnosticAssertion extends Consumer<String> {}

    private static DiagnosticAssertion startsWith(String expected) {
        return diagnostic -> assertThat(diagnostic).startsWith(expected);
    }

    @Test
    void locatesErrorInMalformedIncludedModule() {
        site.addPage("a", "", TestSite.createStylesheet("<xsl:include href='parts/b.xsl'/>"))
                .write("xsl/parts/b.xsl", "<a>\n\n<b></a>");
        assertThat(platen.getRefreshErrors())
                .singleElement()
                .asString()
                .startsWith("xsl/parts/b.xsl:3: Unexpected close tag </a>; expected </b>");
    }

    @Test
    void rejectsUnreachableRoutes() {
        site.write("pages/en-us/about.xml", "<page/>").write("site.xml", """
    <site languages="en-US fr" stylesheet="xsl/site.xsl">
      <redirect path="/fr/ancien" to="/"/>
      <redirect path="/show.php?id=3" to="/"/>
      <redirect path="/a" to="/fr/a"/>
    </site>""");
        assertThat(platen.getRefreshErrors())
                .satisfiesExactly(
                        startsWith(
                                "pages/en-us/about.xml:1: /en-us/about cannot be routed: it means /about in the language en-US"),
                        startsWith("site.xml:2: /fr/ancien cannot be routed"),
                        startsWith("site.xml:3: path is matched without the query"),
                        startsWith("site.xml:4: this redirect leads to itself"));
    }

    @Test
    void suggestsRootRelativePathForRelativeStylesheet() {
        site.write("pages/a.xml", "<page stylesheet='../xsl/site.xsl'/>");

        assertThat(platen.getRefreshErrors())
                .singleElement()
                .asString()
                .endsWith("paths start at the site's root, as in xsl/site.xsl");
    }

    @Test
    void reportsMisspelledFunctionAsUnknownRatherThanDisabled() {
        site.addPage("b", "", TestSite.createPrintingStylesheet("", "p:strng('word')"));

        assertThat(platen.getRefreshErrors())
                .singleElement()
                .asString()
                .contains("strng()")
                .doesNotContain("disabled");
    }

    @Test
    void limitsSuggestionsTo100MissingKeys() {
        site.write("navigation.xml", "<navigation>" + "<mode label='wrod'/>\n".repeat(150) + "</navigation>");
        assertThat(platen.getRefreshErrors())
                .hasSize(150)
                .filteredOn(diagnostic -> diagnostic.contains("did you mean"))
                .hasSize(100);
    }
}
