package dev.platen.xml.saxon.xslt1;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.MemorySite;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.saxon.Transformation;
import dev.platen.xml.saxon.output.OutputBuffer;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The HTML of a page whose stylesheet is XSLT 1.0. */
class HtmlOutputTest {

    private static final String RAW_DOCTYPE = "<xsl:text disable-output-escaping='yes'>&lt;!doctype html>\n</xsl:text>";

    private static String render(String output, String body) {
        return new MemorySite()
                .withFile("data/a.xml", "<r/>")
                .withFile(
                        "xsl/a.xsl",
                        TestStylesheets.withDeclarations(
                                output + "<xsl:template match='/'>" + body + "</xsl:template>"))
                .render("data/a.xml", "xsl/a.xsl");
    }

    static List<String> listOutputDeclarations() {
        return List.of(
                "",
                "<xsl:output method='html' version='1.0' indent='yes'/>",
                "<xsl:output method='HTML' version='3.2'/>",
                "<xsl:output method='html' version='4.0' doctype-public='-//W3C//DTD HTML 4.01//EN'/>",
                "<xsl:output method='html' doctype-system='about:legacy-compat'/>",
                "<xsl:output method='xml' media-type='text/html' indent='yes'/>");
    }

    private static String renderPage(String output) {
        return render(output, RAW_DOCTYPE + "<html><body><script src='a.js'/><b>a</b><i>b</i><br/></body></html>");
    }

    @ParameterizedTest
    @MethodSource("listOutputDeclarations")
    void writesBrowserCompatibleMarkup(String output) {
        assertThat(renderPage(output))
                .contains("<script src=\"a.js\"></script><b>a</b><i>b</i><br")
                .doesNotContain("</br>");
    }

    @ParameterizedTest
    @MethodSource("listOutputDeclarations")
    void writesOneDoctype(String output) {
        assertThat(renderPage(output).toLowerCase(Locale.ROOT)).containsOnlyOnce("<!doctype");
    }

    @Test
    void htmlMethodWritesXhtmlElementsAsHtml() {
        assertThat(render(
                        "<xsl:output method='html'/>",
                        "<html xmlns='http://www.w3.org/1999/xhtml'><script/><br/></html>"))
                .contains("<script></script><br></html>");
    }

    @Test
    void preservesRawDoctypeIfSerializerWritesNone() {
        assertThat(render("<xsl:output method='xml'/>", RAW_DOCTYPE + "<html/>"))
                .contains("<!doctype html>\n<html/>");
    }

    @Test
    void acceptsHtmlVersionOneInLaterXslt() {
        String stylesheet = MemorySite.createStylesheet(
                "3.0", "<xsl:output method='html' version='1.0'/><xsl:template match='/'><p>a</p></xsl:template>");

        assertThat(TestStylesheets.render(stylesheet, "<r/>")).contains("<p>a</p>");
    }

    @Test
    void sourceDocumentCannotDisableEscaping() {
        String stylesheet =
                TestStylesheets.withInstructions("<p>" + RAW_DOCTYPE + "<xsl:copy-of select='r/node()'/></p>");

        assertThat(TestStylesheets.render(
                        stylesheet, "<r><?javax.xml.transform.disable-output-escaping?><?raw-?>&lt;b></r>"))
                .contains("&lt;b&gt;");
    }

    @Test
    void removesRawTextMarkersBetweenChainSteps() {
        MemorySite site = new MemorySite()
                .withFile("public/a.xml", "<r/>")
                .withFile("public/1.xsl", TestStylesheets.withInstructions("<p>" + RAW_DOCTYPE + "</p>"))
                .withFile("public/2.xsl", TestStylesheets.withExpressions(List.of("count(p/node())"), ""));
        Transformation run = site.createTransformation();
        OutputBuffer out = new OutputBuffer();

        run.run(
                        site.getXmlCache().getDocument("public/a.xml").getOrThrow(),
                        List.of(
                                run.getStylesheet("public/1.xsl", FileAccessScope.PUBLIC),
                                run.getStylesheet("public/2.xsl", FileAccessScope.PUBLIC)),
                        FileAccessScope.PUBLIC,
                        name -> null)
                .writeMarkup(out);

        assertThat(out.toByteArray()).asString(UTF_8).isEqualTo("1");
    }
}
