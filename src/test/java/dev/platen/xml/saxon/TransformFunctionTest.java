package dev.platen.xml.saxon;

import static dev.platen.testing.TestSite.createPrintingStylesheet;
import static dev.platen.testing.TestSite.createStylesheet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.testing.MemorySite;
import dev.platen.xml.FileDependency;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TransformFunctionTest {

    private static final String OPTIONS = "map{'stylesheet-location': 'b.xsl', 'source-node': /}";

    private final MemorySite site = new MemorySite()
            .withFile("data/a.xml", "<a>text</a>")
            .withFile("site.xml", "<secret>secret</secret>")
            .withFile("pages/a.xsl", createPrintingStylesheet("", "'secret'"))
            .withFile("xsl/b.xsl", createStylesheet("""
                    <xsl:param name='s' static='yes' select="'-'"/><xsl:param name='p' select="'-'"/>
                    <xsl:template match='/'><r><xsl:value-of select='., $s, $p'/></r></xsl:template>
                    <xsl:template match='/' mode='m'><xsl:param name='t' tunnel='yes'/>mode <xsl:value-of select='$t'/></xsl:template>
                    <xsl:template name='xsl:initial-template'>initial</xsl:template>
                    <xsl:template name='split'><xsl:result-document href='x/y.xml'><y>second</y></xsl:result-document></xsl:template>
                    <xsl:function name='p:twice' visibility='public'><xsl:param name='n'/><xsl:sequence select='2 * $n'/></xsl:function>"""));

    private String evaluate(String xpath) {
        return site.withFile("xsl/a.xsl", createPrintingStylesheet("", xpath)).render("data/a.xml", "xsl/a.xsl");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'source-node': /                                                              | ?output   | text - -
            'source-location': '../data/a.xml'                                            | ?output   | text - -
            'source-node': /, 'stylesheet-params': map{xs:QName('p'): 1}                  | ?output   | text - 1
            'source-node': /, 'static-params': map{xs:QName('s'): 2}                      | ?output   | text 2 -
            'source-node': /, 'initial-mode': xs:QName('m'), 'tunnel-params': map{xs:QName('t'): 3} | ?output | mode 3
            'cache': true()                                                               | ?output   | initial
            'initial-template': xs:QName('split')                                         | ?('output:/x/y.xml')/y | second
            'initial-function': xs:QName('p:twice'), 'function-params': [4], 'delivery-format': 'raw' | ?output + 1 | 9
            'source-node': /, 'delivery-format': 'serialized', 'serialization-params': map{'omit-xml-declaration': true()} | ?output | <r>text - -</r>
            'source-node': /, 'post-process': function($key, $result) { $key, name($result/*) }     | ?output | output r
            """)
    void appliesOptions(String options, String lookup, String expected) {
        assertThat(evaluate("transform(map{'stylesheet-location': 'b.xsl', " + options + "})" + lookup))
                .isEqualTo(expected);
    }

    @Test
    void endlessRecursionEndsAtNestingLimit() {
        assertThatThrownBy(() -> evaluate("transform(map{'stylesheet-location': 'a.xsl', 'source-node': /})?output"))
                .hasMessageStartingWith("xsl/a.xsl:")
                .hasMessageContaining("calls of transform() nest deeper than the limit of 40");
    }

    @Test
    void terminationReportsMessageOfNestedStylesheet() {
        site.withFile(
                "xsl/b.xsl",
                createStylesheet(
                        "<xsl:template match='/'><xsl:message terminate='yes'>no title</xsl:message></xsl:template>"));

        assertThatThrownBy(() -> evaluate("transform(" + OPTIONS + ")?output"))
                .hasMessageStartingWith("xsl/b.xsl:")
                .hasMessageContaining("stopped by xsl:message: no title");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'stylesheet-node': doc('b.xsl')", "'stylesheet-text': unparsed-text('b.xsl')"})
    void compilesSuppliedStylesheet(String option) {
        assertThat(evaluate("transform(map{" + option + ", 'source-node': /})?output"))
                .isEqualTo("text - -");
    }

    @Test
    void eachStaticParameterValueHasItsOwnCompilation() {
        assertThat(evaluate(
                        "for $s in (1, 2, 1) return transform(map:put(%s, 'static-params', map{xs:QName('s'): $s}))?output"
                                .formatted(OPTIONS)
                                .replace("map:put", "Q{http://www.w3.org/2005/xpath-functions/map}put")))
                .isEqualTo("text 1 - text 2 - text 1 -");
    }

    @Test
    void disabledEscapingLeavesNoMarker() {
        site.withFile("xsl/b.xsl", MemorySite.createStylesheet("1.0", """
                <xsl:template match='/'><r><xsl:text disable-output-escaping='yes'>&lt;</xsl:text></r></xsl:template>"""));

        assertThat(evaluate("transform(" + OPTIONS + ")?output/r/node()!(name(), string())"))
                .isEqualTo(" <");
    }

    @Test
    void stylesheetAndItsDocumentsAreDependencies() {
        site.withFile("data/b.xsl", createPrintingStylesheet("", "doc('c.xml')"))
                .withFile("data/c.xml", "<c/>")
                .withFile(
                        "xsl/a.xsl",
                        createPrintingStylesheet(
                                "", "transform(" + OPTIONS.replace("b.xsl", "../data/b.xsl") + ")?output"));
        Transformation transformation = site.createTransformation();

        site.render(transformation, "data/a.xml", "xsl/a.xsl");

        assertThat(transformation.getContentDependencies())
                .extracting(FileDependency::path)
                .containsExactlyInAnyOrder("data/a.xml", "data/b.xsl", "data/c.xml");
    }

    @Test
    void cancellationEndsNestedTransformation() {
        site.withFile("xsl/b.xsl", createStylesheet("""
                        <xsl:template match='/' name='loop'><xsl:call-template name='loop'/></xsl:template>"""))
                .withFile("xsl/a.xsl", createPrintingStylesheet("", "transform(" + OPTIONS + ")?output"));
        Transformation transformation = site.createTransformation();
        CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS).execute(transformation::cancel);

        assertThatThrownBy(() -> site.render(transformation, "data/a.xml", "xsl/a.xsl"))
                .isInstanceOf(DiagnosticException.class);
    }

    @Test
    void reportsErrorInNestedStylesheet() {
        site.withFile(
                "xsl/b.xsl",
                createStylesheet("\n<xsl:template match='/'>\n<xsl:value-of select='xs:integer(.)'/></xsl:template>"));

        assertThatThrownBy(() -> evaluate("transform(" + OPTIONS + ")?output")).hasMessageStartingWith("xsl/b.xsl:3:");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'stylesheet-location': '../pages/a.xsl', 'source-node': /",
                "'stylesheet-location': 'b.xsl', 'source-location': '../site.xml'",
                "'stylesheet-text': unparsed-text('b.xsl'), 'stylesheet-base-uri': '../site.xml'",
                "'stylesheet-location': 'reads.xsl', 'source-node': /",
                "'stylesheet-location': 'imports.xsl', 'source-node': /"
            })
    void cannotLeaveAccessScope(String options) {
        site.withFile("xsl/reads.xsl", createPrintingStylesheet("", "unparsed-text('../site.xml')"))
                .withFile("xsl/imports.xsl", createStylesheet("<xsl:import href='../pages/a.xsl'/>"));

        assertThatThrownBy(() -> evaluate("transform(map{" + options + "})?output"))
                .hasMessageContaining("outside the access scope");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "transform",
                "transform#1",
                "transform(?)",
                "function-lookup(QName('http://www.w3.org/2005/xpath-functions', 'transform'), 1)"
            })
    void rejectsSaxonConfiguration(String function) {
        String options =
                "map{'stylesheet-location': 'b.xsl', 'vendor-options': map{QName('http://saxon.sf.net/', 'configuration'): /}}";

        assertThatThrownBy(() -> evaluate(function + "(" + options + ")?output"))
                .hasMessageContaining("takes no saxon:configuration");
    }
}
