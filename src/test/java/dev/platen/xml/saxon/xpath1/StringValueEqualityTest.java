package dev.platen.xml.saxon.xpath1;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.om.Item;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XdmItem;
import net.sf.saxon.s9api.XdmNode;
import org.junit.jupiter.api.Test;

/** The reference is the comparison of the string values that Saxon builds. */
class StringValueEqualityTest {

    private static final List<String> LEAVES =
            List.of("a", "a", "aa", "é", "→", "\uD83D\uDE00", " ", "\n  ", "<!--a-->", "<?a a?>", "<e/>");

    private final Processor processor = new Processor(false);

    private static String generateContent(Random random, int depth) {
        StringBuilder content = new StringBuilder();
        for (int count = random.nextInt(4); count > 0; count--) {
            content.append(
                    depth > 0 && random.nextBoolean()
                            ? (random.nextBoolean() ? "<e>" : "<e k='a'>") + generateContent(random, depth - 1) + "</e>"
                            : LEAVES.get(random.nextInt(LEAVES.size())));
        }
        return content.toString();
    }

    /** Returns all nodes of a document, and the string value of each. */
    private List<Item> listItems(String content) throws SaxonApiException {
        XdmNode document =
                processor.newDocumentBuilder().build(new StreamSource(new StringReader("<r>" + content + "</r>")));
        return processor.newXPathCompiler().evaluate("(., //node(), //@*) ! (., string())", document).stream()
                .map(XdmItem::getUnderlyingValue)
                .toList();
    }

    private static void assertAllPairsMatchReference(List<Item> items, String description) {
        for (Item left : items) {
            String leftText = left.getStringValue();
            assertThat(items.stream()
                            .map(right -> StringValueEquality.areEqual(left, right))
                            .toList())
                    .as(description)
                    .isEqualTo(items.stream()
                            .map(right -> leftText.equals(right.getStringValue()))
                            .toList());
        }
    }

    @Test
    void randomTreesMatchReference() throws SaxonApiException {
        for (int seed = 0; seed < 150; seed++) {
            Random random = new Random(seed);
            List<Item> items = new ArrayList<>(listItems(generateContent(random, 4)));
            items.addAll(listItems(generateContent(random, 4)));
            assertAllPairsMatchReference(items, "seed " + seed);
        }
    }

    @Test
    void textAcrossBufferSegmentsMatchesReference() throws SaxonApiException {
        String text = "a".repeat(70_000);

        assertAllPairsMatchReference(
                listItems("<e>%s→</e><e>%<s<e>→</e></e><e>%<s<e>←</e></e>".formatted(text)), "long text");
    }
}
