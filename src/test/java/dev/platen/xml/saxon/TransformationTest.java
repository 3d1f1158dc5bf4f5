package dev.platen.xml.saxon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.platen.testing.MemorySite;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransformationTest {

    private final MemorySite site = new MemorySite().withFile("data/a.xml", "<a> <b>1</b> </a>");

    private String render(Transformation transformation, String declarations) {
        site.withFile("data/a.xsl", MemorySite.createStylesheet("3.0", "<xsl:output method='text'/>" + declarations));
        return site.render(transformation, "data/a.xml", "data/a.xsl");
    }

    private static String createValueOfTemplate(String xpath) {
        return "<xsl:template match='/'><xsl:value-of select=\"" + xpath + "\"/></xsl:template>";
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<xsl:template match='/' name='t'><xsl:call-template name='t'/></xsl:template>",
                "<xsl:template match='/'><xsl:apply-templates select='.'/></xsl:template>",
                "<xsl:template match='/'><xsl:value-of select='sort(1 to 2000000000)[1]'/></xsl:template>",
                "<xsl:template match='/'><xsl:perform-sort select='1 to 2000000000'><xsl:sort select='.'/>"
                        + "</xsl:perform-sort></xsl:template>",
                "<xsl:function name='Q{f}f'><xsl:param name='n'/><xsl:sequence select='Q{f}f(-$n)'/></xsl:function>"
                        + "<xsl:template match='/'><xsl:value-of select='Q{f}f(1)'/></xsl:template>",
                "<xsl:template match='/'><xsl:for-each select='1 to 2000000000'><xsl:for-each select='1 to .'>"
                        + "<xsl:if test='. = 0'>x</xsl:if></xsl:for-each></xsl:for-each></xsl:template>",
                "<xsl:template match='/'><xsl:value-of select='count(for $a in 1 to 2000000000, $b in 1 to $a"
                        + " return $b[. = 0])'/></xsl:template>"
            })
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void cancelsNonTerminatingStylesheet(String declarations) {
        Transformation transformation = site.createTransformation();
        CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS).execute(transformation::cancel);

        assertThatThrownBy(() -> render(transformation, declarations))
                .hasMessageStartingWith("data/a.xsl:1:")
                .hasMessageContaining("time limit");
    }

    @ParameterizedTest
    @ValueSource(strings = {"current-dateTime()", "current-date()", "random-number-generator()?number"})
    void marksNondeterministicTransformationUnrepeatable(String xpath) {
        Transformation transformation = site.createTransformation();
        render(transformation, createValueOfTemplate(xpath));
        assertThat(transformation.isRepeatable()).isFalse();
    }

    @Test
    void dateComparisonIsRepeatable() {
        Transformation transformation = site.createTransformation();
        String date = "Q{http://www.w3.org/2001/XMLSchema}date";
        assertThat(render(
                        transformation,
                        createValueOfTemplate(date + "('2024-01-0' || //b) lt " + date + "('2025-01-01Z')")))
                .isEqualTo("true");
        assertThat(transformation.isRepeatable()).isTrue();
    }

    @Test
    void stripSpaceAppliesToEveryDocumentRead() {
        site.withFile("data/b.xml", "<a> <b/> </a>");
        assertThat(render(
                        site.createTransformation(),
                        "<xsl:strip-space elements='a'/>"
                                + createValueOfTemplate("count(a/node()), count(doc('b.xml')/a/node())")))
                .isEqualTo("1 1");
    }

    @Test
    void formatsDateInRequestedLanguage() {
        String date = "Q{http://www.w3.org/2001/XMLSchema}date('2024-08-01')";
        assertThat(render(
                        site.createTransformation(),
                        createValueOfTemplate("format-date(" + date + ", '[Fn] [D1o] [Mn] [Y]', 'fr', (), ())")))
                .isEqualTo("jeudi 1er août 2024");
    }

    private void loadThenCorruptDocument() {
        assertThat(render(site.createTransformation(), createValueOfTemplate("//b")))
                .isEqualTo("1");
        site.withFile("data/a.xml", "<a>\n<b></a>");
    }

    @Test
    void servesLastValidVersionOfMalformedContent() {
        loadThenCorruptDocument();

        assertThat(site.render("data/a.xml", "data/a.xsl")).isEqualTo("1");
    }

    @Test
    void reportsMalformedContent() {
        loadThenCorruptDocument();
        site.render("data/a.xml", "data/a.xsl");

        assertThat(site.getXmlCache().getDiagnostics())
                .singleElement()
                .asString()
                .startsWith("data/a.xml:2:");
    }

    @Test
    void recoversWhenMalformedContentIsFixed() {
        loadThenCorruptDocument();
        site.render("data/a.xml", "data/a.xsl");

        site.withFile("data/a.xml", "<a><b>2</b></a>");
        assertThat(site.render("data/a.xml", "data/a.xsl")).isEqualTo("2");
        assertThat(site.getXmlCache().getDiagnostics()).isEmpty();
    }

    @Test
    void replacesRemoteDtdWithStandardEntities() {
        site.withFile("data/a.xml", "<!DOCTYPE a SYSTEM 'http://localhost:1/a.dtd'><a>&rarr;&eacute;</a>");
        assertThat(render(site.createTransformation(), createValueOfTemplate(".")))
                .isEqualTo("→é");
    }

    @Test
    void parsesXmlFromString() {
        assertThat(render(
                        site.createTransformation(),
                        createValueOfTemplate("parse-xml('&lt;a>1&lt;/a>'), parse-xml-fragment('2&lt;b/>')")))
                .isEqualTo("1 2");
    }
}
