package dev.platen.xml.saxon.exslt;

import java.util.ArrayList;
import java.util.List;
import net.sf.saxon.event.Builder;
import net.sf.saxon.event.ReceiverOption;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.parser.Loc;
import net.sf.saxon.om.Durability;
import net.sf.saxon.om.EmptyAttributeMap;
import net.sf.saxon.om.NamespaceMap;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.NodeName;
import net.sf.saxon.om.SequenceTool;
import net.sf.saxon.pattern.nodetest.AnyGNode;
import net.sf.saxon.str.StringView;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.Untyped;

/** Builds the nodes that a function returns, as the children of a new document node. */
final class NodeListBuilder {

    private final Builder builder;
    private int count;

    NodeListBuilder(XPathContext context) throws XPathException {
        builder = context.getController().makeBuilder();
        builder.setDurability(Durability.TEMPORARY);
        builder.open();
        builder.startDocument(ReceiverOption.NONE);
    }

    void addElement(NodeName name, String text) throws XPathException {
        NamespaceMap namespaces = name.getPrefix().isEmpty()
                ? NamespaceMap.emptyMap()
                : NamespaceMap.of(name.getPrefix(), name.getNamespaceUri());
        builder.startElement(
                name, Untyped.INSTANCE, EmptyAttributeMap.INSTANCE, namespaces, Loc.NONE, ReceiverOption.NONE);
        builder.characters(StringView.of(text), Loc.NONE, ReceiverOption.NONE);
        builder.endElement();
        count++;
    }

    List<NodeInfo> build() throws XPathException {
        builder.endDocument();
        builder.close();
        List<NodeInfo> children = new ArrayList<>(count);
        SequenceTool.supply(
                builder.getCurrentRoot().iterateChildAxis(AnyGNode.TEST), child -> children.add((NodeInfo) child));
        return children;
    }
}
