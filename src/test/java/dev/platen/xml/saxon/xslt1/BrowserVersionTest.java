package dev.platen.xml.saxon.xslt1;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.testing.MemorySite;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.SharedXmlCache;
import dev.platen.xml.saxon.CompiledStylesheet;
import dev.platen.xml.saxon.Transformation;
import dev.platen.xml.saxon.XmlEngine;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The version as which a document's stylesheet runs, and the warnings about it. */
class BrowserVersionTest {

    /** Writes "a" in XSLT 1.0, and "a b" in later versions. */
    private static MemorySite createSite(String instructions) {
        String stylesheet = MemorySite.createStylesheet("3.0", """
                <xsl:output method='html'/><xsl:function name='f:one' xmlns:f='urn:f'>1</xsl:function>\
                <xsl:template name='later'><xsl:sequence select='1'/></xsl:template>\
                <xsl:template match='/' xmlns:f='urn:f' xmlns:xs='http://www.w3.org/2001/XMLSchema'>\
                <xsl:value-of select='//i'/><xsl:for-each select='/none'>%s</xsl:for-each></xsl:template>""".formatted(instructions));
        return new MemorySite()
                .withFile("public/a.xml", "<d><i>a</i><i>b</i></d>")
                .withFile("data/a.xml", "<d><i>a</i><i>b</i></d>")
                .withFile("public/a.xsl", stylesheet);
    }

    private static CompiledStylesheet compileStylesheet(SharedXmlCache cache) {
        return cache.getStylesheet("public/a.xsl", FileAccessScope.PUBLIC).getOrThrow();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<xsl:for-each-group select='*' group-by='.'/>",
                "<xsl:result-document href='n.html'><p/></xsl:result-document>",
                "<xsl:call-template name='later'/>",
                "<a><xsl:attribute name='a' select='1'/></a>",
                "<a xsl:expand-text='yes'>{1}</a>",
                "<a xsl:xpath-default-namespace='urn:x'/>",
                "<xsl:apply-templates mode='#current'/>",
                "<a href='{upper-case(.)}'/>"
            })
    void laterInstructionSelectsDeclaredVersion(String instruction) {
        assertThat(createSite(instruction).render("public/a.xml", "public/a.xsl"))
                .isEqualTo("a b");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "if (a) then 1 else 2", "for $a in * return 1", "1 to 3", "(1, 2)", "()", "a eq b", "a || b", "a ! b",
                "*:a", "a/string()", "a/(b | c)", "a except b", "xs:integer(1)", "f:one()", "tokenize(.)", "1 (: c :)"
            })
    void laterExpressionSelectsDeclaredVersion(String expression) {
        MemorySite site = createSite("<xsl:value-of select='" + expression + "'/>");

        assertThat(site.render("public/a.xml", "public/a.xsl")).isEqualTo("a b");
    }

    @ParameterizedTest
    @CsvSource({
        "public/a.xml, indent='no', <html>",
        "public/a.xml, method='html', <html>",
        "public/a.xml, method='html' version='1.0', <html>",
        "public/a.xml, method='html' version='5', <!DOCTYPE HTML>",
        "public/a.xml, method='html' html-version='5', <!DOCTYPE HTML>",
        "public/a.xml, method='html' doctype-system='about:legacy-compat', <!DOCTYPE html",
        "public/a.xml, method='html' encoding='ISO-8859-1', <html>",
        "public/a.xml, encoding='ISO-8859-1', <html>",
        "public/a.xml, method='html' use-character-maps='m', <html>",
        "public/a.xml, method='xhtml' omit-xml-declaration='yes', <html>",
        "public/a.xml, encoding='ISO-8859-1' method='html' doctype-system='about:legacy-compat', <!DOCTYPE html",
        "data/a.xml, method='html' encoding='ISO-8859-1', <!DOCTYPE HTML>",
        "data/a.xml, method='html', <!DOCTYPE HTML>"
    })
    void declaredVersionAddsDoctypeOnlyForPageOrOnRequest(String source, String attributes, String expectedPrefix) {
        MemorySite site =
                createSite("").withFile("public/a.xsl", MemorySite.createStylesheet("3.0", """
                <xsl:character-map name='m'><xsl:output-character character='~' string='-'/></xsl:character-map>\
                <xsl:output %s/><xsl:template match='/'><html><xsl:value-of select='upper-case(.)'/></html>\
                </xsl:template>""".formatted(attributes)));

        assertThat(site.render(source, "public/a.xsl")).startsWith(expectedPrefix);
    }

    @Test
    void pageRetainsDeclaredVersion() {
        assertThat(createSite("").render("data/a.xml", "public/a.xsl")).isEqualTo("a b");
    }

    @Test
    void settingForcesDeclaredVersion() {
        SharedXmlCache cache = new SharedXmlCache(new XmlEngine(List.of(), true, true), createSite(""));

        assertThat(compileStylesheet(cache).version1()).isFalse();
    }

    @Test
    void warnsThatVersion1Applies() {
        assertThat(compileStylesheet(createSite("").getXmlCache()).warnings())
                .extracting(Diagnostic::message)
                .anyMatch(message -> message.startsWith("the stylesheet declares XSLT 3.0 and runs as 1.0"));
    }

    @Test
    void warningNamesConstructThatNeedsDeclaredVersion() {
        assertThat(compileStylesheet(createSite("<a b='{upper-case(.)}'/>").getXmlCache())
                        .warnings())
                .extracting(Diagnostic::message)
                .containsExactly("the stylesheet declares XSLT 3.0 and runs as declared,"
                        + " because no browser supports upper-case() (public/a.xsl:1)");
    }

    @Test
    void warnsOfSkippedInstruction() {
        MemorySite site = createSite("<xsl:choose><xsl:when test='1'/>\n<xsl:if test='1'/></xsl:choose>");

        assertThat(compileStylesheet(site.getXmlCache()).warnings())
                .extracting(Diagnostic::line, Diagnostic::message)
                .contains(tuple(2, "xsl:if is ignored, because XSLT 1.0 does not allow it in xsl:choose"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <xsl:for-each select='namespace::*'/>                                      | the namespace axis
            <a href='{unparsed-entity-uri(.)}'/>                                       | unparsed-entity-uri()
            <xsl:value-of select='f:node-set(.)' disable-output-escaping='yes'/>       | f:node-set()
            """)
    void warnsOfConstructThatDiffersFromChromium(String instruction, String expectedText) {
        assertThat(compileStylesheet(createSite("\n" + instruction).getXmlCache())
                        .warnings())
                .anyMatch(warning -> warning.line() == 2
                        && warning.message().contains(expectedText)
                        && warning.message().contains("Chromium"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"<xsl:copy-of select='namespace::*'/>", "<xsl:value-of select='f:node-set(namespace::f)'/>"})
    void doesNotWarnOfUseThatMatchesChromium(String instruction) {
        assertThat(compileStylesheet(createSite(instruction).getXmlCache()).warnings())
                .noneMatch(warning -> warning.message().contains("Chromium"));
    }

    @Test
    void evaluatedResultDocumentFails() {
        MemorySite site = createSite("</xsl:for-each><xsl:for-each select='/'><xsl:result-document href='n.html'/>");

        assertThatThrownBy(() -> site.render("public/a.xml", "public/a.xsl"))
                .hasMessageContaining("cannot write files");
    }

    @ParameterizedTest
    @CsvSource({"'&lt;/script>', 1", "'&lt;/b>', 0"})
    void recordsEscapedEndTagInScript(String text, int expectedCount) {
        MemorySite site = createSite("</xsl:for-each><xsl:for-each select='/'><script>" + text + "</script>");
        Transformation transformation = site.createTransformation();

        site.render(transformation, "public/a.xml", "public/a.xsl");

        assertThat(transformation.getRecoveries())
                .hasSize(expectedCount)
                .allMatch(recovery -> recovery.message().endsWith("changes where the element ends"));
    }

    @Test
    void recordsRecoveriesInDocuments() {
        MemorySite site = createSite("</xsl:for-each><xsl:for-each select='document(\"s.css\")'>x")
                .withFile("public/s.css", "p {}")
                .withFile("public/d.dtd", "")
                .withFile("public/a.xml", "<!DOCTYPE d SYSTEM 'd.dtd'><d>&eacute;</d>");
        Transformation transformation = site.createTransformation();

        site.render(transformation, "public/a.xml", "public/a.xsl");

        assertThat(transformation.getRecoveries())
                .extracting(Diagnostic::message)
                .satisfiesExactly(
                        message -> assertThat(message).startsWith("document() returns no nodes: public/s.css:1:1"),
                        message -> assertThat(message).startsWith("&eacute; is omitted"));
    }
}
