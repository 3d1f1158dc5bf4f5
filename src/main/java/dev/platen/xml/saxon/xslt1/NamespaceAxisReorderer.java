package dev.platen.xml.saxon.xslt1;

import dev.platen.xml.saxon.xpath1.FunctionDefinition;
import net.sf.saxon.expr.AxisExpression;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.om.NamespaceBinding;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.tree.NamespaceNode;

/** A step along the {@code namespace} axis, on which libxslt has {@code xml} first and Saxon has it last. */
final class NamespaceAxisReorderer {

    private static final FunctionDefinition REORDERED = FunctionDefinition.ofNodes(
            "namespace",
            1,
            1,
            arguments -> arguments.getNodes(0).stream()
                    .map(NamespaceAxisReorderer::positionNamespace)
                    .sorted(NodeInfo::compareOrder)
                    .toList());

    private NamespaceAxisReorderer() {}

    static Expression withXmlFirst(AxisExpression step) {
        return REORDERED.createCall(step);
    }

    private static NodeInfo positionNamespace(NodeInfo namespace) {
        return namespace.getLocalPart().equals("xml")
                ? new NamespaceNode((NodeInfo) namespace.getParent(), NamespaceBinding.XML, -1)
                : namespace;
    }
}
