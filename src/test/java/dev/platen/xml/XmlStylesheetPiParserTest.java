package dev.platen.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.platen.testing.MemorySite;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xml.sax.InputSource;

class XmlStylesheetPiParserTest {

    private static final String EMBEDDED = """
            <?xml-stylesheet type="text/xsl" href="#style"?>
            <r xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:p"><p:name>Ada</p:name>
              <xsl:stylesheet version="1.0" id="%s">
                <xsl:output method="text"/>
                <xsl:template match="/">Hello, <xsl:value-of select="r/p:name"/></xsl:template>
              </xsl:stylesheet>
            </r>""";

    private final Random random = new Random(1999_06_29);

    private static @Nullable String findStylesheetPath(String prolog) throws IOException {
        byte[] document = (prolog + "<r/>").getBytes(UTF_8);
        String href = XmlStylesheetPiParser.findHref(new ByteArrayInputStream(document));
        assertThat(XmlStylesheetPiParser.findHref(
                        MemorySite.ENGINE.parse(new InputSource(new ByteArrayInputStream(document)), "a.xml")))
                .isEqualTo(href);
        return href == null ? null : XmlStylesheetPiParser.resolveStylesheetPath(href, "public/docs/a.xml");
    }

    private String pickRandom(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String generatePseudoAttribute(String name, String value) {
        String quote = pickRandom("\"", "'");
        return pickRandom(" ", "  ", "\n\t", "\r\n") + name + pickRandom("=", "=", " = ") + quote + value + quote;
    }

    private String generateUnrelatedNode() {
        return pickRandom(
                "",
                "<!-- <?xml-stylesheet type='text/xsl' href='no.xsl'?> -->",
                "<?xml-stylesheet type='text/css' href='no.css'?>",
                "<?xml-stylesheet href='no.css'?>",
                "<?xml-stylesheet alternate='yes' type='text/xsl' href='no.xsl'?>",
                "<?other type='text/xsl' href='no.xsl'?>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"version='1.2'", "version='1.0' encoding='UTF-16'", "version='1.0' encoding='unknown'"})
    void findsHrefAfterDeclarationThatBrowsersTolerate(String declaration) throws IOException {
        String document = "<?xml " + declaration + "?><?xml-stylesheet type='text/xsl' href='a.xsl'?><q:a/>";

        assertThat(XmlStylesheetPiParser.findHref(new ByteArrayInputStream(document.getBytes(UTF_8))))
                .isEqualTo("a.xsl");
    }

    @Test
    void resolvesEveryHrefVariantToSamePath() throws IOException {
        for (int i = 0; i < 500; i++) {
            String href = pickRandom("", "./", "../docs/", "/docs/", ".\\", " ")
                    + pickRandom("my style", "my%20style", "my&#32;style")
                    + pickRandom("é", "%C3%A9", "&#xE9;")
                    + ".xsl"
                    + pickRandom("", "?v=1", "?a=1&amp;b=2", "?a=1&b=2", "?a=100%", "#top");
            List<String> attributes = new ArrayList<>(List.of(
                    generatePseudoAttribute("href", href),
                    pickRandom(
                            "",
                            generatePseudoAttribute(
                                    "type",
                                    pickRandom(
                                            "text/xsl",
                                            "text/xml",
                                            "application/xslt+xml",
                                            "TEXT/XSL",
                                            "text/xsl; charset=utf-8"))),
                    pickRandom(
                            "",
                            generatePseudoAttribute("title", "href=x"),
                            generatePseudoAttribute("alternate", "no"))));
            Collections.shuffle(attributes, random);
            String prolog =
                    pickRandom("", "\uFEFF") + pickRandom("", "<?xml version='1.0'?>\n") + generateUnrelatedNode()
                            + pickRandom("", "<!DOCTYPE r SYSTEM 'missing.dtd'>")
                            + "<?xml-stylesheet" + String.join("", attributes) + pickRandom("", " ") + "?>"
                            + generateUnrelatedNode();

            assertThat(findStylesheetPath(prolog)).as(prolog).isEqualTo("public/docs/my styleé.xsl");
        }
    }

    @Test
    void ignoresUnrelatedInstructions() throws IOException {
        for (int i = 0; i < 30; i++) {
            assertThat(findStylesheetPath(generateUnrelatedNode() + generateUnrelatedNode()))
                    .isNull();
        }
    }

    @Test
    void rendersWithEmbeddedStylesheet() {
        MemorySite site = new MemorySite().withFile("public/a.xml", EMBEDDED.formatted("style"));

        assertThat(site.render("public/a.xml", XmlStylesheetPiParser.resolveStylesheetPath("#style", "public/a.xml")))
                .isEqualTo("Hello, Ada");
    }

    @Test
    void reportsMissingEmbeddedStylesheet() {
        MemorySite site = new MemorySite().withFile("public/a.xml", EMBEDDED.formatted("other"));

        assertThatThrownBy(() -> site.render("public/a.xml", "public/a.xml"))
                .hasMessage("public/a.xml:1:1: xml-stylesheet names \"#style\", but no element has that id");
    }
}
