package dev.platen.xml.saxon.exslt;

import dev.platen.xml.saxon.xpath1.FunctionArguments;
import dev.platen.xml.saxon.xpath1.FunctionDefinition;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.trans.XPathException;

/** EXSLT's {@code sets} module. */
final class SetFunctions {

    static final List<FunctionDefinition> ALL = List.of(
            FunctionDefinition.ofNodes("difference", 2, 2, arguments -> selectByMembership(arguments, false)),
            FunctionDefinition.ofNodes("intersection", 2, 2, arguments -> selectByMembership(arguments, true)),
            FunctionDefinition.ofBoolean(
                    "has-same-node",
                    2,
                    2,
                    arguments -> !selectByMembership(arguments, true).isEmpty()),
            FunctionDefinition.ofNodes("distinct", 1, 1, SetFunctions::selectDistinct),
            FunctionDefinition.ofNodes("leading", 2, 2, arguments -> selectByPosition(arguments, true)),
            FunctionDefinition.ofNodes("trailing", 2, 2, arguments -> selectByPosition(arguments, false)));

    private SetFunctions() {}

    private static List<NodeInfo> selectByMembership(FunctionArguments arguments, boolean inSecond)
            throws XPathException {
        Set<NodeInfo> second = new HashSet<>(arguments.getNodes(1));
        return arguments.getNodes(0).stream()
                .filter(node -> second.contains(node) == inSecond)
                .toList();
    }

    private static List<NodeInfo> selectDistinct(FunctionArguments arguments) throws XPathException {
        Map<String, NodeInfo> firstByText = new LinkedHashMap<>();
        arguments.getNodes(0).forEach(node -> firstByText.putIfAbsent(node.getStringValue(), node));
        return List.copyOf(firstByText.values());
    }

    private static List<NodeInfo> selectByPosition(FunctionArguments arguments, boolean before) throws XPathException {
        List<NodeInfo> nodes = arguments.getNodes(0);
        if (!(arguments.getFirstItem(1) instanceof NodeInfo boundary)) {
            return nodes;
        }
        int index = nodes.indexOf(boundary);
        if (index < 0) {
            return List.of();
        }
        return before ? nodes.subList(0, index) : nodes.subList(index + 1, nodes.size());
    }
}
