package dev.platen.xml.saxon;

import java.util.function.Consumer;
import net.sf.saxon.om.AttributeInfo;
import net.sf.saxon.om.NamespaceBinding;
import net.sf.saxon.om.NamespaceMap;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.NodeName;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmNodeKind;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.AttributesImpl;

/**
 * Sends a document's elements and text to a SAX handler. Unlike Saxon's own adapter, it identifies each event's node.
 *
 * @param onElement called before each event, with the element that the event starts, ends or is the text of
 */
public record SaxTreeWalker(ContentHandler handler, Consumer<XdmNode> onElement) {

    public void walkDocument(XdmNode document) throws SAXException {
        handler.startDocument();
        walkElement(document.getOutermostElement(), NamespaceMap.emptyMap());
        handler.endDocument();
    }

    private void walkElement(XdmNode element, NamespaceMap inheritedNamespaces) throws SAXException {
        NodeInfo node = element.getUnderlyingNode();
        NamespaceMap namespaces = node.getAllNamespaces();
        NamespaceBinding[] declarations = namespaces.getDifferences(inheritedNamespaces, true);
        onElement.accept(element);
        for (NamespaceBinding declaration : declarations) {
            handler.startPrefixMapping(
                    declaration.getPrefix(), declaration.getNamespaceUri().toString());
        }
        String uri = node.getNamespaceUri().toString();
        handler.startElement(uri, node.getLocalPart(), node.getDisplayName(), copyAttributes(node));
        for (XdmNode child : element.children()) {
            if (child.getNodeKind() == XdmNodeKind.ELEMENT) {
                walkElement(child, namespaces);
                onElement.accept(element);
            } else if (child.getNodeKind() == XdmNodeKind.TEXT) {
                char[] text = child.getStringValue().toCharArray();
                handler.characters(text, 0, text.length);
            }
        }
        handler.endElement(uri, node.getLocalPart(), node.getDisplayName());
        for (NamespaceBinding declaration : declarations) {
            handler.endPrefixMapping(declaration.getPrefix());
        }
    }

    private static AttributesImpl copyAttributes(NodeInfo element) {
        AttributesImpl attributes = new AttributesImpl();
        for (AttributeInfo attribute : element.attributes()) {
            NodeName name = attribute.getNodeName();
            attributes.addAttribute(
                    name.getNamespaceUri().toString(),
                    name.getLocalPart(),
                    name.getDisplayName(),
                    "CDATA",
                    attribute.getValue());
        }
        return attributes;
    }
}
