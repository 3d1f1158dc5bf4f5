package dev.platen.xml.saxon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.MemorySite;
import dev.platen.testing.RandomText;
import dev.platen.xml.SiteUri;
import dev.platen.xml.parser.BoundedXmlReader;
import dev.platen.xml.parser.SiteEntityResolver;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.transform.sax.SAXSource;
import net.sf.saxon.s9api.DocumentBuilder;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XPathCompiler;
import net.sf.saxon.s9api.XdmItem;
import net.sf.saxon.s9api.XdmNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xml.sax.InputSource;

/** Random documents give the trees that Saxon's own SAX adapter builds. */
class SaxTreeBuilderTest extends RandomText {

    private static final String DTD = """
            <!DOCTYPE r [<!ATTLIST a id ID #IMPLIED ref IDREFS #IMPLIED d CDATA 'default'>
            <!ENTITY e 'x<b>é</b>'>]>""";

    private static final String NODE_PROPERTIES = """
            (//node() | //@*) ! string-join((
              path(), name(), string(), string-length(), base-uri(), self::* ! sort(namespace::* ! (name() || .))
            ), '|'), id('i1') ! path(), idref('i1') ! path()""";

    SaxTreeBuilderTest() {
        super(17);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void buildsSameTreeAsSaxon(boolean lineNumbering) throws SaxonApiException {
        DocumentBuilder saxon = MemorySite.ENGINE.getProcessor().newDocumentBuilder();
        saxon.setLineNumbering(lineNumbering);
        for (int i = 0; i < 60; i++) {
            String xml = DTD + "<r xmlns:p='urn:p'>" + generateContent(4) + "</r>";

            XdmNode actual = MemorySite.ENGINE.parse(
                    openInput(xml), "a.xml", createParser(), WhitespaceRule.PRESERVE_ALL, lineNumbering);

            assertThat(describeNodes(actual))
                    .as(xml)
                    .isEqualTo(describeNodes(saxon.build(new SAXSource(createParser(), openInput(xml)))));
        }
    }

    /** Saxon stores text in segments of 65,536 characters, each with its own character width. */
    @Test
    void keepsTextThatSpansSegments() {
        List<String> texts = Stream.generate(() -> pickRandom("", "ж", "\uD83D\uDE00")
                        + pickRandom("ab", "é", " ").repeat(random.nextInt(50_000))
                        + pickRandom("", "", "ж", "\uD83D\uDE00".repeat(20_000)))
                .limit(30)
                .toList();
        String xml = "<r><a>" + String.join("</a><a>", texts) + "</a></r>";

        XdmNode document =
                MemorySite.ENGINE.parse(openInput(xml), "a.xml", createParser(), WhitespaceRule.PRESERVE_ALL, false);

        assertThat(document.getOutermostElement().children())
                .map(XdmNode::getStringValue)
                .isEqualTo(texts);
    }

    private static BoundedXmlReader createParser() {
        return new BoundedXmlReader(SiteEntityResolver.NONE);
    }

    private static InputSource openInput(String xml) {
        InputSource input = new InputSource(new ByteArrayInputStream(xml.getBytes(UTF_8)));
        input.setSystemId(SiteUri.of("data/a.xml"));
        return input;
    }

    private static List<String> describeNodes(XdmNode document) throws SaxonApiException {
        XPathCompiler xpath = MemorySite.ENGINE.getProcessor().newXPathCompiler();
        return Stream.concat(
                        xpath.evaluate(NODE_PROPERTIES, document).stream().map(XdmItem::getStringValue),
                        xpath.evaluate("//*", document).stream()
                                .map(XdmNode.class::cast)
                                .map(node -> node.getLineNumber() + ":" + node.getColumnNumber()))
                .toList();
    }

    private String generateContent(int depth) {
        return repeatRandomly(random.nextInt(6), () -> generateNode(depth));
    }

    private String generateNode(int depth) {
        if (depth == 0 || random.nextBoolean()) {
            return pickRandom(
                            "t",
                            "\n  ",
                            "é",
                            "ж",
                            "\uD83D\uDE00",
                            "&amp;",
                            "&e;",
                            "<![CDATA[<]]>",
                            "<!--c-->",
                            "<?p  d?>")
                    .repeat(random.nextInt(8) == 0 ? 1 + random.nextInt(80) : 1);
        }
        // "Aa" and "BB" have the same hash code, so three names compete for two entries of the name cache.
        return "<%s%s%s>%s</%1$s>"
                .formatted(
                        pickRandom("a", "a", "p:a", "AaAa", "AaBB", "BBBB"),
                        pickRandom("", "", " xmlns='urn:d'", " xmlns=''", " xmlns:p='urn:q'"),
                        pickRandom("", " id='i1'", " ref='i1 i2' p:k='ж'", " xml:base='sub/'", " xml:id='i2'"),
                        generateContent(depth - 1));
    }
}
