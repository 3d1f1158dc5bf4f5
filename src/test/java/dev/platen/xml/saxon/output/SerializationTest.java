package dev.platen.xml.saxon.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.testing.MemorySite;
import dev.platen.testing.PlainSaxon;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.saxon.CompiledStylesheet;
import dev.platen.xml.saxon.Transformation;
import java.util.List;
import java.util.Map;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XdmAtomicValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SerializationTest {

    private static final int SEED_COUNT = Integer.getInteger("seeds", 400);

    private final MemorySite site = new MemorySite().withFile("data/a.xml", RandomResult.SOURCE);
    private final OutputBuffer out = new OutputBuffer();

    /** Returns the media type. */
    private String run(String stylesheet, String parameter) {
        Transformation run = site.withFile("data/a.xsl", stylesheet).createTransformation();
        CompiledStylesheet compiled = run.getStylesheet("data/a.xsl", FileAccessScope.PAGE);
        out.clear();
        return run.run(
                        run.getDocument("data/a.xml", compiled.getStrippingRule()),
                        List.of(compiled),
                        FileAccessScope.PAGE,
                        name -> new XdmAtomicValue(parameter))
                .writeMarkup(out);
    }

    private String render(String stylesheet) {
        run(stylesheet, "");
        return new String(out.toByteArray(), UTF_8);
    }

    private static String createStylesheet(String output, String body) {
        return MemorySite.createStylesheet(
                "3.0",
                "<xsl:param name='p'/><xsl:output %s/><xsl:template match='/'>%s</xsl:template>"
                        .formatted(output, body));
    }

    @Test
    void matchesUnmodifiedSaxon() {
        int comparedCount = 0;
        for (int seed = 0; seed < SEED_COUNT; seed++) {
            String stylesheet = new RandomResult(seed).generateStylesheet();
            try {
                String expected = new PlainSaxon(stylesheet).render(RandomResult.SOURCE, Map.of());
                assertThat(render(stylesheet))
                        .as("seed %d: %s", seed, stylesheet)
                        .isEqualTo(expected);
                comparedCount++;
            } catch (SaxonApiException e) {
                assertThatThrownBy(() -> render(stylesheet), "seed %d: %s", seed, e)
                        .isInstanceOf(DiagnosticException.class);
            }
        }
        assertThat(comparedCount).isGreaterThan(SEED_COUNT * 3 / 4);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""                                 | <html/> | text/html;charset=UTF-8
            item-separator=','                 | <html/> | text/html;charset=UTF-8
            ""                                 | <feed/> | application/xml;charset=UTF-8
            method='xml' encoding='ISO-8859-1' | <html/> | application/xml;charset=ISO-8859-1
            method='text'                      | <html/> | text/plain;charset=UTF-8
            method='json'                      | 1       | application/json;charset=UTF-8
            media-type='text/x; charset=ascii' | <html/> | text/x;charset=UTF-8
            """)
    void resolvesMediaType(String output, String body, String mediaType) {
        assertThat(run(createStylesheet(output, body), "")).isEqualTo(mediaType);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "method='html'",
                "method='html' encoding='ISO-8859-1'",
                "method='xhtml'",
                "method='xml'",
                "method='xml' indent='yes'",
                "encoding='ISO-8859-1'",
                "item-separator=''"
            })
    void omitsInvalidCharactersWithoutDisablingEscaping(String output) {
        run(
                createStylesheet(output, "<p id='{$p}'><xsl:value-of select='$p'/></p><xsl:sequence select='$p'/>"),
                "\0\1\uFFFF\">");
        assertThat(new String(out.toByteArray(), UTF_8).replaceAll("<\\?xml.*?>|\n", ""))
                .isEqualTo("<p id=\"&#34;&gt;\">\"&gt;</p>\"&gt;");
    }

    @Test
    void nullCharacterDoesNotDisableEscapingInSerialize() {
        String body = "<xsl:variable name='e'><p><xsl:value-of select='$p'/></p></xsl:variable>"
                + "<xsl:value-of select='serialize($e)'/>";
        run(createStylesheet("method='text'", body), "\0<");
        assertThat(out.toByteArray()).asString(UTF_8).isEqualTo("<p>&lt;</p>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"method='html'", "method='html' encoding='ISO-8859-1'", "method='xhtml'"})
    void textCannotTerminateHtmlComment(String output) {
        for (String text : List.of("><b>", "-><b>")) {
            run(createStylesheet(output, "<xsl:comment select='$p'/>"), text);
            assertThat(out.toByteArray()).asString(UTF_8).endsWith("<!-- " + text + "-->");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<p>text<xsl:copy-of select='r/@id'/></p>",
                "<xsl:copy-of select='r/@id'/>",
                "<p><xsl:sequence select='r, map{1: r}'/></p>"
            })
    void reportsUnserializableItemAtItsLocation(String body) {
        assertThatThrownBy(() -> render(createStylesheet("method='html'", body)))
                .hasMessageStartingWith("data/a.xsl:1:");
    }

    @Test
    void rejectsResultDocument() {
        assertThatThrownBy(() -> render(createStylesheet("", "<xsl:result-document><p/></xsl:result-document>")))
                .hasMessageStartingWith("data/a.xsl:1:")
                .hasMessageContaining("xsl:result-document is not available");
    }

    @Test
    void rejectsResultAboveSizeLimit() {
        String body = "<xsl:for-each select='1 to 40'><xsl:value-of select='$p'/></xsl:for-each>";
        assertThatThrownBy(() -> run(createStylesheet("method='text'", body), "x".repeat(1 << 20)))
                .hasMessageContaining("larger than the limit of 32 MB");
    }
}
