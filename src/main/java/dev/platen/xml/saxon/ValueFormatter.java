package dev.platen.xml.saxon;

import static java.util.stream.Collectors.joining;

import java.io.StringWriter;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.Serializer;
import net.sf.saxon.s9api.XdmAtomicValue;
import net.sf.saxon.s9api.XdmItem;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmNodeKind;
import net.sf.saxon.s9api.XdmValue;
import net.sf.saxon.s9api.streams.Steps;

/** Formats XPath values for an author: nodes as markup, and other items as in an XPath expression. */
public record ValueFormatter(Processor processor) {

    /** Formats {@code value} without adding whitespace to its nodes. */
    public String formatValue(XdmValue value) {
        String items = value.stream().map(item -> formatItem(item, false)).collect(joining(", "));
        return value.size() == 1 ? items : "(" + items + ")";
    }

    /** As {@link #formatValue}, but a single node is indented. */
    public String formatIndented(XdmValue value) {
        return value.size() == 1 ? formatItem(value.itemAt(0), true).strip() : formatValue(value);
    }

    /** Formats the document that {@code xsl:message} builds. Plain text is not escaped. */
    String formatMessage(XdmNode content) {
        boolean hasMarkup = content.select(Steps.child()).anyMatch(node -> node.getNodeKind() != XdmNodeKind.TEXT);
        if (hasMarkup) {
            return formatItem(content, false);
        }
        // Saxon's placeholder for an instruction without content, which it also uses for xsl:assert.
        return content.getStringValue().replace("xsl:message (no content)", "(no message)");
    }

    /** Returns the type of {@code value}, such as {@code xs:integer}. */
    public static String formatType(XdmValue value) {
        if (value.size() != 1) {
            return value.size() + " items";
        }
        if (value.itemAt(0) instanceof XdmAtomicValue atomic) {
            return "xs:" + atomic.getTypeName().getLocalName();
        }
        return value.itemAt(0) instanceof XdmNode ? "node" : "item";
    }

    private String formatItem(XdmItem item, boolean indent) {
        StringWriter text = new StringWriter();
        Serializer serializer = processor.newSerializer(text);
        serializer.setOutputProperty(Serializer.Property.METHOD, "adaptive");
        serializer.setOutputProperty(Serializer.Property.OMIT_XML_DECLARATION, "yes");
        serializer.setOutputProperty(Serializer.Property.INDENT, indent ? "yes" : "no");
        try {
            serializer.serializeXdmValue(item);
            return text.toString();
        } catch (SaxonApiException e) {
            return "(not serializable: " + e.getMessage() + ")";
        }
    }
}
