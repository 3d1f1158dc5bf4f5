package dev.platen.xml.saxon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.platen.testing.MemorySite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StaticResourcesTest {

    private final MemorySite site = new MemorySite()
            .withFile("data/a.xml", "<a>1</a>")
            .withFile("data/a.json", "{\"a\": 1}")
            .withFile("public/a.xml", "<a/>");

    private void writeCondition(String path, String condition) {
        site.withFile(path, MemorySite.createStylesheet("3.0", """
                <xsl:output method='text'/>
                <xsl:template match='/'><xsl:text use-when="%s">there</xsl:text></xsl:template>
                """.formatted(condition)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "doc-available('../data/a.xml')",
                "not(doc-available('../data/none.xml'))",
                "not(doc-available('../data/a.json'))",
                "doc('../data/a.xml')/a = 1",
                "unparsed-text-available('../data/a.json')",
                "unparsed-text('../data/a.xml') = unparsed-text-lines('../data/a.xml')",
                "json-doc('../data/a.json')?a = 1",
                "doc-available#1('../data/a.xml')"
            })
    void useWhenReadsSiteFiles(String condition) {
        writeCondition("xsl/a.xsl", condition);
        assertThat(site.render("data/a.xml", "xsl/a.xsl")).isEqualTo("there");
    }

    @Test
    void staticVariablesAndShadowAttributesReadSiteFiles() {
        site.withFile("xsl/a.xsl", MemorySite.createStylesheet("3.0", """
                <xsl:output method='text'/><xsl:variable name='v' static='yes' select="number(doc('../data/a.xml'))"/>
                <xsl:template match='/'><xsl:value-of _select="$v + {doc('../data/a.xml')}"/></xsl:template>
                """));
        assertThat(site.render("data/a.xml", "xsl/a.xsl")).isEqualTo("2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"doc-available", "unparsed-text-available"})
    void theStylesheetIsRecompiledWhenTheFileAppears(String function) {
        writeCondition("xsl/a.xsl", function + "('../data/new.xml')");
        assertThat(site.render("data/a.xml", "xsl/a.xsl")).isEmpty();
        site.withFile("data/new.xml", "<new/>");
        assertThat(site.render("data/a.xml", "xsl/a.xsl")).isEqualTo("there");
    }

    @Test
    void aPublicStylesheetCannotDetectPrivateFiles() {
        writeCondition("public/a.xsl", "doc-available('../data/a.xml') or unparsed-text-available('../data/a.xml')");
        assertThat(site.render("public/a.xml", "public/a.xsl")).isEmpty();
    }

    @Test
    void reportsFileOutsideAccessScopeAtItsLocation() {
        writeCondition("public/a.xsl", "doc('../data/a.xml')");
        assertThatThrownBy(() -> site.render("public/a.xml", "public/a.xsl"))
                .hasMessageMatching("(?s)public/a.xsl:2.*outside the access scope.*");
    }
}
