package dev.platen.xml.saxon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.diagnostics.InputLocation;
import dev.platen.testing.MemorySite;
import dev.platen.testing.TestSite;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.saxon.output.OutputBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.sf.saxon.s9api.XdmAtomicValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The input, the stack and the message of a stylesheet's dynamic error. */
class RuntimeErrorTest {

    private final MemorySite site = new MemorySite().withFile("data/a.xml", """
            <list>
              <entry date="2030-01-01">&lt;ok/></entry>
              <group>
                <entry date="soon">&lt;p>
                  &lt;/q></entry>
              </group>
            </list>""");

    /** Each of {@code declarations} is on its own line, starting at line 2. */
    private static String createStylesheet(String... declarations) {
        return TestSite.createStylesheet("\n" + String.join("\n", declarations))
                .replace(" xmlns:p=", " xmlns:f='urn:f' xmlns:p=");
    }

    private Diagnostic renderFailing(String... declarations) {
        site.withFile("xsl/a.xsl", createStylesheet(declarations));
        return renderChain("xsl/a.xsl");
    }

    private Diagnostic renderChain(String... stylesheets) {
        Transformation transformation = site.createTransformation();
        transformation.setParameterNames(() -> List.of("journal", "query", "when"));
        Map<String, XdmAtomicValue> parameters = Map.of("when", new XdmAtomicValue("soon"));
        List<CompiledStylesheet> chain = Stream.of(stylesheets)
                .map(path -> transformation.getStylesheet(path, FileAccessScope.PAGE))
                .toList();
        return catchThrowableOfType(
                        DiagnosticException.class,
                        () -> transformation
                                .run(
                                        transformation.getDocument(
                                                "data/a.xml", chain.get(0).getStrippingRule()),
                                        chain,
                                        FileAccessScope.PAGE,
                                        parameters::get)
                                .writeMarkup(new OutputBuffer()))
                .getDiagnostics()
                .get(0);
    }

    private static String createRootTemplate(String body) {
        return "<xsl:template match='/'><r>" + body + "</r></xsl:template>";
    }

    @Test
    void listsTemplatesAndFunctionsAtTheirCurrentLines() {
        Diagnostic error = renderFailing(
                createRootTemplate("<xsl:apply-templates mode='m'/>"),
                "<xsl:template match='entry | item' mode='m'>",
                "  <p><xsl:call-template name='show'/></p></xsl:template>",
                "<xsl:template name='show'>",
                "  <xsl:value-of select='f:year(@date)'/></xsl:template>",
                "<xsl:function name='f:year'><xsl:param name='date'/>",
                "  <xsl:sequence select='year-from-date(xs:date($date))'/></xsl:function>");

        assertThat(error.line()).isEqualTo(8);
        assertThat(error.formatTrace())
                .containsExactly(
                        "processing /list/group[1]/entry[1]/@date (data/a.xml:4)",
                        "in function f:year() (xsl/a.xsl:8)",
                        "in template name=\"show\" (xsl/a.xsl:6)",
                        "in template match=\"entry | item\" mode=\"m\" (xsl/a.xsl:4)",
                        "in template match=\"/\" (xsl/a.xsl:2)");
    }

    @Test
    void listsTemplateThatEndedInTailCall() {
        Diagnostic error = renderFailing(
                createRootTemplate("<xsl:apply-templates/>"),
                "<xsl:template match='group'><xsl:apply-templates select='entry' mode='m'/></xsl:template>",
                "<xsl:template match='entry' mode='m'><xsl:value-of select='xs:date(@date)'/></xsl:template>");

        assertThat(error.stack())
                .map(Object::toString)
                .containsExactly(
                        "template match=\"entry\" mode=\"m\" (xsl/a.xsl:4)",
                        "template match=\"group\" (xsl/a.xsl:3)",
                        "template match=\"/\" (xsl/a.xsl:2)");
    }

    @Test
    void listsGlobalVariable() {
        Diagnostic error = renderFailing(
                createRootTemplate("<xsl:value-of select='$first'/>"),
                "<xsl:variable name='first' select='xs:date(//group/entry/@date)'/>");

        assertThat(error.stack())
                .map(Object::toString)
                .containsExactly("variable $first (xsl/a.xsl:3)", "template match=\"/\" (xsl/a.xsl:2)");
    }

    @Test
    void collapsesRecursion() {
        Diagnostic error = renderFailing(
                createRootTemplate("<xsl:call-template name='count'/>"),
                "<xsl:template name='count'><xsl:param name='n' select='30'/><xsl:value-of select='1 idiv $n'/>",
                "  <p><xsl:call-template name='count'><xsl:with-param name='n' select='$n - 1'/>"
                        + "</xsl:call-template></p></xsl:template>");

        assertThat(error.stack())
                .map(Object::toString)
                .containsExactly(
                        "template name=\"count\" (xsl/a.xsl:3)",
                        "template name=\"count\" (xsl/a.xsl:4), 30 calls deep",
                        "template match=\"/\" (xsl/a.xsl:2)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<xsl:for-each select='//entry'><xsl:value-of select='xs:date(@date)'/></xsl:for-each>",
                "<xsl:for-each select='//entry'><xsl:sort select='xs:date(@date)'/>x</xsl:for-each>",
                "<xsl:copy-of select='//entry[xs:date(@date) lt current-date()]'/>",
                "<xsl:for-each select='//entry'><xsl:value-of select='1 idiv (string-length(@date) - 4)'/></xsl:for-each>"
            })
    void locatesInputElement(String instruction) {
        InputLocation input = renderFailing(createRootTemplate(instruction)).input();

        assertThat(input.file() + ":" + input.line()).isEqualTo("data/a.xml:4");
    }

    @Test
    void locatesInputInAnotherDocument() {
        site.withFile("data/b.xml", "<b>\n\n<price>free</price></b>");

        assertThat(renderFailing(createRootTemplate("<xsl:value-of select=\"sum(doc('../data/b.xml')//price)\"/>"))
                        .input())
                .hasToString("/b/price[1] (data/b.xml:3)");
    }

    @Test
    void locatesInputInExternalEntity() {
        site.withFile("data/a.xml", "<!DOCTYPE list [<!ENTITY more SYSTEM 'more.xml'>]><list>&more;</list>")
                .withFile("data/more.xml", "<entry/>\n<entry date='late'/>");

        assertThat(renderFailing(createRootTemplate("<xsl:value-of select='//@date/xs:date(.)'/>"))
                        .input())
                .hasToString("/list/entry[2]/@date (data/more.xml:2)");
    }

    @Test
    void doesNotBlameInputForValueOfParameter() {
        assertThat(renderFailing(
                                "<xsl:param name='when'/>",
                                createRootTemplate("<xsl:value-of select='xs:date($when)'/>"))
                        .input())
                .hasToString("/ (data/a.xml:1)");
    }

    @Test
    void namesStylesheetThatProducedInputOfLaterStep() {
        site.withFile("xsl/a.xsl", createStylesheet(createRootTemplate("<h>title</h>")))
                .withFile(
                        "xsl/b.xsl",
                        createStylesheet("<xsl:template match='h'><xsl:value-of select='. + 1'/></xsl:template>"));

        assertThat(renderChain("xsl/a.xsl", "xsl/b.xsl").input())
                .hasToString("/r/h[1] in the result of xsl/a.xsl (data/a.xml)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<xsl:copy-of select='$jounral/rows'/>",
                "<xsl:value-of select='$jounral + 1'/>",
                "<xsl:variable name='rows' select='$jounral'/>\n<xsl:copy-of select='$rows/a, $rows/b'/>"
            })
    void explainsMisspeltGlobalParameter(String instruction) {
        assertThat(renderFailing("<xsl:param name='jounral'/>", createRootTemplate(instruction))
                        .message())
                .endsWith("The xsl:param $jounral is an empty string, because the page has no parameter or data of"
                        + " that name; did you mean \"journal\"?");
    }

    @Test
    void explainsAbsentParameter() {
        assertThat(renderFailing(
                                "<xsl:param name='query'/>",
                                createRootTemplate("<xsl:value-of select='xs:date($query)'/>"))
                        .message())
                .endsWith(
                        "$query is an empty string, because this request has no value for it; give the parameter a default");
    }

    @Test
    void explainsMisspeltTemplateParameter() {
        Diagnostic error = renderFailing(
                createRootTemplate(
                        "<xsl:apply-templates><xsl:with-param name='entries' select='.'/></xsl:apply-templates>"),
                "<xsl:template match='list'><xsl:param name='entires'/><xsl:copy-of select='$entires/*'/></xsl:template>");

        assertThat(error.message())
                .endsWith("$entires is an empty string, because the caller passes no xsl:with-param of that name;"
                        + " did you mean \"entries\"?");
    }

    @Test
    void doesNotBlameUnusedParameter() {
        assertThat(renderFailing(
                                "<xsl:param name='unused'/>",
                                createRootTemplate("<xsl:value-of select='xs:date(string(@none))'/>"))
                        .message())
                .isEqualTo("Invalid date \"\" (Too short)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parse-xml", "parse-xml-fragment"})
    void locatesMalformedXmlArgumentInItsText(String function) {
        Diagnostic error =
                renderFailing("<xsl:template match='entry'><xsl:copy-of select='" + function + "(.)'/></xsl:template>");

        assertThat(error.message())
                .startsWith("the text passed to " + function + "() is not well-formed XML at its line 2, column ")
                .contains(": \"Unexpected close tag </q>; expected </p>.\". Correct the data");
        assertThat(error.input()).hasToString("/list/group[1]/entry[1] (data/a.xml:4)");
    }

    @Test
    void locatesMalformedJsonArgumentInItsText() {
        assertThat(renderFailing(createRootTemplate("<xsl:value-of select='parse-json(//group/entry/@date)'/>"))
                        .message())
                .startsWith("the text to parse is not valid JSON at its line 1: ");
    }

    @Test
    void namesUnreadDtdOfUndeclaredEntity() {
        site.withFile("data/a.xml", "<!DOCTYPE a SYSTEM 'https://example.org/a.dtd'>\n<a>&product;</a>");

        Diagnostic error =
                site.getXmlCache().getDocument("data/a.xml").diagnostics().get(0);

        assertThat(error.line()).isEqualTo(2);
        assertThat(error.message())
                .startsWith(
                        "the entity \"product\" is not declared, and the DTD \"https://example.org/a.dtd\" was not read")
                .endsWith("[<!ENTITY product \"text\">]");
    }
}
