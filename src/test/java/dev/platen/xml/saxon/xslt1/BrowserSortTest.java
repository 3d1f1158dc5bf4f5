package dev.platen.xml.saxon.xslt1;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.MemorySite;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BrowserSortTest {

    @ParameterizedTest
    @CsvSource({"en, A;a;ch;d;", "cs, A;a;d;ch;", "cs_CZ, A;a;d;ch;"})
    void sortsByLanguageWithUpperCaseFirst(String language, String expected) {
        MemorySite site = new MemorySite()
                .withFile("public/a.xml", "<r><w>d</w><w>a</w><w>ch</w><w>A</w></r>")
                .withFile("public/a.xsl", MemorySite.createStylesheet("1.0", """
                        <xsl:output method="text"/>
                        <xsl:template match="r">
                          <xsl:for-each select="w"><xsl:sort lang="%s"/><xsl:value-of select="."/>;</xsl:for-each>
                        </xsl:template>""".formatted(language)));

        assertThat(site.render("public/a.xml", "public/a.xsl")).isEqualTo(expected);
    }
}
