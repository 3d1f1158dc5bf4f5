package dev.platen.xml.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.platen.testing.MemorySite;
import dev.platen.xml.XmlLimits;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BoundedXmlReaderTest {

    private final MemorySite site = new MemorySite();

    private String evaluateXPath(String document, String expression) {
        return site.withFile("data/a.xml", document)
                .withFile("data/a.xsl", MemorySite.createStylesheet("3.0", """
                        <xsl:output method='text'/>
                        <xsl:template match='/'><xsl:value-of select="%s"/></xsl:template>""".formatted(expression)))
                .render("data/a.xml", "data/a.xsl");
    }

    private String getDiagnostics(String document) {
        return site.withFile("data/a.xml", document)
                .getXmlCache()
                .getDocument("data/a.xml")
                .diagnostics()
                .toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"about:legacy-compat", "urn:x:y", "my file.dtd", "file:///C:\\Program Files\\a.dtd"})
    void acceptsADtdSystemIdThatIsNoUrl(String systemId) {
        assertThat(evaluateXPath("<!DOCTYPE r SYSTEM '" + systemId + "'><r>&copy;&nvlt;&AMP;</r>", "."))
                .isEqualTo("©<\u20d2&");
    }

    @Test
    void resolvesAnEntityAgainstTheFileThatDeclaresIt() {
        site.withFile(
                        "data/dtd/a.dtd",
                        "<!ENTITY part SYSTEM 'parts/p.xml'><!ENTITY logo SYSTEM 'l.png' NDATA png>"
                                + "<!NOTATION png SYSTEM 'png'>")
                .withFile("data/dtd/parts/p.xml", "<p>&top;</p>")
                .withFile("data/top.xml", "top");
        String document = "<!DOCTYPE r SYSTEM 'dtd/a.dtd' [<!ENTITY top SYSTEM 'top.xml'>]><r>&part;</r>";

        assertThat(evaluateXPath(document, "., base-uri(//p), unparsed-entity-uri('logo')"))
                .isEqualTo("top site:/data/dtd/parts/p.xml site:/data/dtd/l.png");
    }

    @Test
    void appliesDefaultNamespacesAndAttributesFromTheDtd() {
        String document =
                "<!DOCTYPE r [<!ATTLIST r xmlns CDATA #FIXED 'urn:r' a (x|y) 'y' i ID #IMPLIED>]><r i=' k '/>";

        assertThat(evaluateXPath(document, "namespace-uri(id('k')), /*/@a")).isEqualTo("urn:r y");
    }

    @Test
    void locatesAnErrorInAnExternalDtd() {
        site.withFile("data/a.dtd", "\n\n<!ELEMENT r (a,>");

        assertThat(getDiagnostics("<!DOCTYPE r SYSTEM 'a.dtd'><r/>")).startsWith("[data/a.dtd:3:");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a & b", "a ]]> b", "<!-- -- -->", "\u0001", "<b></c>", "<x:b/>", "<b a='1' a='2'/>"})
    void locatesMalformedContent(String content) {
        assertThat(getDiagnostics("<r>\n\ntext " + content + "</r>"))
                .startsWith("[data/a.xml:3:")
                .doesNotContain("row,col", "com.ctc", "file:");
    }

    @Test
    void acceptsALongAttributeValue() {
        assertThat(evaluateXPath("<r a='" + "x".repeat(2_000_000) + "'/>", "string-length(/r/@a)"))
                .isEqualTo("2000000");
    }

    @Test
    void limitsEntityExpansionInAnAttributeValue() {
        String document = "<!DOCTYPE r [<!ENTITY e '" + "x".repeat(100_000) + "'>]><r a='" + "&e;".repeat(200) + "'/>";

        assertThat(getDiagnostics(document)).contains("the entities expand to more than the limit");
    }

    @Test
    void limitsTheAttributeCount() {
        assertThat(getDiagnostics("<r" + repeatWithIndex(" a%d=''", XmlLimits.MAX_ATTRIBUTES) + "/>"))
                .isEqualTo("[]");
        assertThat(getDiagnostics("<r" + repeatWithIndex(" a%d=''", XmlLimits.MAX_ATTRIBUTES + 1) + "/>"))
                .contains("data/a.xml:1:", "limit");
    }

    @Test
    void limitsTheNamespaceCount() {
        assertThat(getDiagnostics("<r>" + repeatWithIndex("<a xmlns:p='urn:%d'/>", 10_001) + "</r>"))
                .contains("the limit of 10000 namespace URIs");
    }

    private static String repeatWithIndex(String format, int count) {
        return IntStream.range(0, count).mapToObj(format::formatted).collect(Collectors.joining());
    }

    @ParameterizedTest
    @ValueSource(strings = {"parse-xml", "parse-xml-fragment"})
    void parseFunctionsApplyTheDepthLimit(String function) {
        String nested = "&lt;a>".repeat(1001) + "&lt;/a>".repeat(1001);

        assertThatThrownBy(() -> evaluateXPath("<r>" + nested + "</r>", function + "(.)"))
                .hasMessageContaining("nest deeper than the limit of 1000");
    }

    @Test
    void parsesAFragment() {
        assertThat(evaluateXPath("<r>a&lt;b>😀&lt;/b>&lt;c/></r>", "parse-xml-fragment(.) ! (count(node()), .)"))
                .isEqualTo("3 a😀");
    }

    @Test
    void parseXmlReplacesAnUnreadableDtdWithStandardCharacters() {
        assertThat(evaluateXPath("<r>&lt;!DOCTYPE a SYSTEM 'a.dtd'>&lt;a>&amp;euro;&lt;/a></r>", "parse-xml(.)"))
                .isEqualTo("€");
    }
}
