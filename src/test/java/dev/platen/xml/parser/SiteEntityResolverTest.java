package dev.platen.xml.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.MemorySite;
import dev.platen.xml.LoadResult;
import dev.platen.xml.XmlLimits;
import java.io.IOException;
import net.sf.saxon.s9api.XdmNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SiteEntityResolverTest {

    private static final String MISSING_DTD = "<!DOCTYPE r SYSTEM 'missing.dtd'>\n";

    private final MemorySite site = new MemorySite();

    private LoadResult<XdmNode> loadDocument(String document) {
        return site.withFile("data/a.xml", document).getXmlCache().getDocument("data/a.xml");
    }

    private String getDiagnostics(String document) {
        return loadDocument(document).diagnostics().toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16"})
    void replacesUnreadableDtdWithStandardEntities(String encoding) throws IOException {
        site.withFile("data/a.xml", (MISSING_DTD + "<r a='&eacute;'>&rarr;&nbsp;&LT;</r>").getBytes(encoding));

        assertThat(site.getXmlCache().getDocument("data/a.xml").getOrThrow().toString())
                .contains("a=\"é\"", "→\u00a0&lt;");
    }

    @Test
    void preservesSupplementaryCharactersInEntityValues() {
        String lookalike = "<!ENTITY c '😀'>";
        site.withFile("data/more.ent", "<!-- it's --><!ENTITY % p '🎉'><!ENTITY b \"é%p;\">");
        String document = "<!DOCTYPE r SYSTEM 'more.ent' [<!ENTITY a '$1 😀'>]><r k='&a;'>&a;&b;<![CDATA[" + lookalike
                + "]]></r>";

        assertThat(loadDocument(document).getOrThrow().getStringValue()).isEqualTo("$1 😀é🎉" + lookalike);
        assertThat(loadDocument(document).getOrThrow().toString()).contains("k=\"$1 😀\"");
    }

    @Test
    void resolvesStandardEntitiesInExternalEntity() {
        site.withFile("data/part.xml", "<p>&mdash;</p>");

        assertThat(loadDocument("<!DOCTYPE r SYSTEM 'missing.dtd' [<!ENTITY one SYSTEM 'part.xml'>]><r>&one;</r>")
                        .getOrThrow()
                        .getStringValue())
                .isEqualTo("—");
    }

    @Test
    void prefersDeclaredEntityToStandardEntity() {
        String document =
                "<!DOCTYPE r [<!ENTITY % iso SYSTEM 'missing.ent'>%iso;<!ENTITY phone '555'>]><r>&phone;&copy;</r>";

        assertThat(loadDocument(document).getOrThrow().getStringValue()).isEqualTo("555©");
    }

    @ParameterizedTest
    @ValueSource(strings = {"xhtml1-strict.dtd", "DTD/xhtml1-transitional.dtd", "xhtml11.dtd"})
    void appliesBundledXhtmlDtd(String dtd) {
        site.withFile("data/a.xml", "<!DOCTYPE html PUBLIC 'x' '" + dtd + "'><html><td id='c'>&euro;<new/></td></html>")
                .withFile("data/a.xsl", MemorySite.createStylesheet("1.0", """
                        <xsl:output method='text'/>
                        <xsl:template match='/'><xsl:value-of select="concat(id('c'), id('c')/@colspan)"/></xsl:template>"""));

        assertThat(site.render("data/a.xml", "data/a.xsl")).isEqualTo("€1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<r>&nope;</r>", "<r a='&nope;'/>", "<r><b a='x&nope;'/></r>"})
    void rejectsUndeclaredEntity(String root) {
        assertThat(getDiagnostics(MISSING_DTD + root)).contains("data/a.xml:2:", "\"nope\"");
    }

    @Test
    void doesNotValidateAgainstDtd() {
        assertThat(loadDocument("<!DOCTYPE x [<!ELEMENT r EMPTY>]><r a='1'> <b/></r>")
                        .getOrThrow()
                        .getStringValue())
                .isEqualTo(" ");
    }

    @Test
    void locatesErrorInInternalEntityAtItsReference() {
        site.withFile("data/part.xml", "<p>\n\n\n&bad;</p>");
        String declarations = "<!DOCTYPE r [<!ENTITY bad '<b>'><!ENTITY part SYSTEM 'part.xml'>]>\n";

        assertThat(getDiagnostics(declarations + "<r>\n&bad;</r>")).contains("data/a.xml:3:");
        assertThat(getDiagnostics(declarations + "<r>&part;</r>")).contains("data/part.xml:4:");
    }

    @Test
    void countsCommentsTowardNodeLimit() {
        assertThat(getDiagnostics("<r>" + "<!---->".repeat(XmlLimits.MAX_NODES) + "</r>"))
                .contains("limit of 1000000");
    }
}
