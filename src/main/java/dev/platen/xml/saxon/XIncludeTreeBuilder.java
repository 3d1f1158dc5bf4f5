package dev.platen.xml.saxon;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import net.sf.saxon.Configuration;
import net.sf.saxon.event.Receiver;
import net.sf.saxon.event.ReceiverOption;
import net.sf.saxon.event.Stripper;
import net.sf.saxon.expr.parser.Loc;
import net.sf.saxon.om.AttributeInfo;
import net.sf.saxon.om.FingerprintedQName;
import net.sf.saxon.om.NameOfNode;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.NodeName;
import net.sf.saxon.om.SequenceTool;
import net.sf.saxon.om.StandardNames;
import net.sf.saxon.om.TreeInfo;
import net.sf.saxon.s9api.Axis;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.str.StringView;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.tree.tiny.Statistics;
import net.sf.saxon.tree.tiny.TinyBuilder;
import net.sf.saxon.type.BuiltInAtomicType;
import net.sf.saxon.type.Untyped;
import org.jspecify.annotations.Nullable;

/** Builds the tree of a document with XIncludes from the nodes of several documents. Single-use. */
final class XIncludeTreeBuilder {

    private final TinyBuilder builder;
    private final Receiver out;
    private final WhitespaceRule whitespaceRule;

    /** Adjacent text is joined, so that the whitespace rule applies to the whole text node. */
    private final StringBuilder pendingText = new StringBuilder();

    private int depth;

    XIncludeTreeBuilder(Configuration configuration, String uri, WhitespaceRule whitespaceRule, boolean lineNumbering)
            throws XPathException {
        this.whitespaceRule = whitespaceRule;
        builder = new TinyBuilder(configuration.makePipelineConfiguration());
        builder.setStatistics(new Statistics(64, 16, 4, 256));
        builder.setSystemId(uri);
        builder.setBaseURI(uri);
        builder.setLineNumbering(lineNumbering);
        out = whitespaceRule.equals(WhitespaceRule.PRESERVE_ALL)
                ? builder
                : new Stripper(whitespaceRule.saxonRule(), builder);
        out.open();
        out.startDocument(ReceiverOption.NONE);
    }

    int getDepth() {
        return depth;
    }

    /** Copies the start tag of {@code element}, with {@code xmlBase} in place of its own; none if that is null. */
    void startElement(XdmNode element, @Nullable String xmlBase, Location location) throws XPathException {
        flushText();
        List<AttributeInfo> attributeList = new ArrayList<>();
        for (Iterator<XdmNode> nodes = element.axisIterator(Axis.ATTRIBUTE); nodes.hasNext(); ) {
            NodeInfo attribute = nodes.next().getUnderlyingNode();
            if (attribute.getFingerprint() != StandardNames.XML_BASE) {
                // Only the tree's index knows an ID that a DTD declares.
                boolean isId = element.getUnderlyingNode()
                        .equals(attribute.getTreeInfo().selectID(attribute.getStringValue(), false));
                int options = (isId ? ReceiverOption.IS_ID : 0) | (attribute.isIdref() ? ReceiverOption.IS_IDREF : 0);
                attributeList.add(createAttribute(NameOfNode.makeName(attribute), attribute.getStringValue(), options));
            }
        }
        if (xmlBase != null) {
            attributeList.add(createAttribute(
                    new FingerprintedQName("xml", NamespaceUri.XML, "base", StandardNames.XML_BASE),
                    xmlBase,
                    ReceiverOption.NONE));
        }
        NodeInfo node = element.getUnderlyingNode();
        out.startElement(
                NameOfNode.makeName(node),
                Untyped.INSTANCE,
                SequenceTool.attributeMapFromList(attributeList),
                node.getAllNamespaces(),
                location,
                ReceiverOption.NONE);
        depth++;
    }

    private static AttributeInfo createAttribute(NodeName name, String value, int options) {
        return new AttributeInfo(name, BuiltInAtomicType.UNTYPED_ATOMIC, value, Loc.NONE, options);
    }

    void endElement() throws XPathException {
        flushText();
        out.endElement();
        depth--;
    }

    /** Text beside the root element is dropped, as a parser drops whitespace there. */
    void addText(String text) {
        if (depth > 0) {
            pendingText.append(text);
        }
    }

    void addComment(XdmNode comment, Location location) throws XPathException {
        flushText();
        out.comment(comment.getUnderlyingNode().getUnicodeStringValue(), location, ReceiverOption.NONE);
    }

    void addProcessingInstruction(XdmNode instruction, Location location) throws XPathException {
        flushText();
        NodeInfo node = instruction.getUnderlyingNode();
        out.processingInstruction(node.getLocalPart(), node.getUnicodeStringValue(), location, ReceiverOption.NONE);
    }

    /** For {@code unparsed-entity-uri()}. */
    void addUnparsedEntities(XdmNode document) throws XPathException {
        TreeInfo tree = document.getUnderlyingNode().getTreeInfo();
        for (Iterator<String> names = tree.getUnparsedEntityNames(); names.hasNext(); ) {
            String name = names.next();
            String[] identifiers = tree.getUnparsedEntity(name);
            out.setUnparsedEntity(name, identifiers[0], identifiers[1]);
        }
    }

    private void flushText() throws XPathException {
        if (!pendingText.isEmpty()) {
            out.characters(StringView.of(pendingText.toString()), Loc.NONE, ReceiverOption.WHOLE_TEXT_NODE);
            pendingText.setLength(0);
        }
    }

    XdmNode finish() throws XPathException {
        out.endDocument();
        out.close();
        NodeInfo root = builder.getCurrentRoot();
        root.getTreeInfo().setSpaceStrippingRule(whitespaceRule.saxonRule());
        return new XdmNode(root);
    }
}
