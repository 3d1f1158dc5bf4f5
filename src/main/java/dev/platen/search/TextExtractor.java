package dev.platen.search;

import java.util.Set;
import net.sf.saxon.s9api.QName;
import net.sf.saxon.s9api.XdmItem;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmNodeKind;
import net.sf.saxon.s9api.XdmValue;
import net.sf.saxon.s9api.streams.Steps;

/**
 * Extracts the text of nodes with whitespace collapsed. Unlike the string value, it separates the words of adjacent
 * blocks, while inline markup within a word does not split it.
 */
public final class TextExtractor {

    /** The elements of HTML, TEI and DocBook that end a word even in mixed content. */
    private static final Set<String> WORD_BREAKS =
            Set.of(("br hr lb cb pb sbr p para div l li item list ol ul note footnote indexterm"
                            + " head h1 h2 h3 h4 h5 h6 blockquote pre programlisting dt dd td th cell entry figure speaker stage")
                    .split(" "));

    private static final Set<String> CODE_ELEMENTS = Set.of("script", "style");
    private static final Set<String> WEB_NAMESPACES =
            Set.of("http://www.w3.org/1999/xhtml", "http://www.w3.org/2000/svg");

    /** The root elements of HTML in no namespace, and of Markdown. */
    private static final Set<QName> HTML_ROOTS = Set.of(new QName("html"), new QName("article"));

    private final StringBuilder text = new StringBuilder();

    /** Whether the current word continues after a line break, as TEI's {@code break="no"} indicates. */
    private boolean joining;

    private TextExtractor() {}

    public static String extractText(XdmValue items) {
        TextExtractor extractor = new TextExtractor();
        for (XdmItem item : items) {
            if (item instanceof XdmNode node) {
                extractor.appendNode(node);
            } else {
                extractor.appendText(item.getStringValue());
            }
            extractor.appendText(" ");
        }
        return extractor.text.toString().strip();
    }

    private void appendNode(XdmNode node) {
        switch (node.getNodeKind()) {
            case DOCUMENT -> appendChildren(node);
            case ELEMENT -> appendElement(node, true);
            // node() selects them, but they are not published, so a snippet must not show them.
            case COMMENT, PROCESSING_INSTRUCTION -> {}
            default -> appendText(node.getStringValue());
        }
    }

    private void appendChildren(XdmNode parent) {
        boolean mixed = false;
        for (XdmNode child : parent.children()) {
            mixed = mixed
                    || (child.getNodeKind() == XdmNodeKind.TEXT
                            && !child.getStringValue().isBlank());
        }
        boolean followsElement = false;
        for (XdmNode child : parent.children()) {
            if (child.getNodeKind() == XdmNodeKind.TEXT) {
                appendText(child.getStringValue());
            } else if (child.getNodeKind() == XdmNodeKind.ELEMENT) {
                appendElement(child, followsElement && !mixed);
                followsElement = true;
            }
        }
    }

    private void appendElement(XdmNode element, boolean startsWord) {
        String name = element.getNodeName().getLocalName();
        if ("no".equals(element.attribute("break"))) {
            text.setLength(endsWithSpace() ? Math.max(0, text.length() - 1) : text.length());
            joining = true;
        } else if (!isWebCode(element)) {
            String separator = WORD_BREAKS.contains(name) ? " " : "";
            appendText(startsWord ? " " : separator);
            appendChildren(element);
            appendText(separator);
        }
    }

    /** In other vocabularies, a {@code script} or a {@code style} is content. */
    private static boolean isWebCode(XdmNode element) {
        QName name = element.getNodeName();
        return CODE_ELEMENTS.contains(name.getLocalName())
                && (WEB_NAMESPACES.contains(name.getNamespace())
                        || element.getRoot().select(Steps.child()).anyMatch(TextExtractor::isHtmlRoot));
    }

    private static boolean isHtmlRoot(XdmNode node) {
        return node.getNodeKind() == XdmNodeKind.ELEMENT && HTML_ROOTS.contains(node.getNodeName());
    }

    private void appendText(String value) {
        for (int i = 0; i < value.length(); i++) {
            char character = value.charAt(i);
            if (!Character.isWhitespace(character)) {
                text.append(character);
                joining = false;
            } else if (!joining && !endsWithSpace()) {
                text.append(' ');
            }
        }
    }

    private boolean endsWithSpace() {
        return text.isEmpty() || text.charAt(text.length() - 1) == ' ';
    }
}
