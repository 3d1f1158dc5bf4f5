package dev.platen.xml.saxon.optimizer;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.sort.GlobalOrderComparer;
import net.sf.saxon.functions.GenerateId_1;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.tree.tiny.TinyNodeImpl;
import net.sf.saxon.tree.tiny.TinyTree;
import net.sf.saxon.type.Type;

/**
 * Defines the order and the generated IDs of the trees in one transformation. Saxon derives both from the order in
 * which the process loaded the trees, so two servers, or one after a reload, would render the same files differently.
 * Here trees are ordered by their first use in the transformation.
 */
public final class StableDocumentOrder {

    // Keyed by Saxon's document number, so that a temporary tree can be garbage-collected.
    private final Map<Long, Integer> ranks = new HashMap<>();
    private final Map<Long, String> labels = new HashMap<>();
    private final Map<String, Integer> treeCountsByLabel = new HashMap<>();
    private final Map<String, String> otherIds = new HashMap<>();

    /** Returns the rank of the tree of {@code node}. A new tree is ranked last. */
    @CanIgnoreReturnValue
    int registerTree(NodeInfo node) {
        return ranks.computeIfAbsent(node.getTreeInfo().getDocumentNumber(), unused -> ranks.size());
    }

    /** Compares by document order. Only nodes from different trees depend on the transformation. */
    public static int compare(NodeInfo left, NodeInfo right, XPathContext context) {
        if (areInSameTree(left, right)) {
            return left.compareOrder(right);
        }
        if (!(context.getController() instanceof DependencyTrackingXsltController controller)) {
            // A static expression is evaluated outside any transformation.
            return GlobalOrderComparer.getInstance().compare(left, right);
        }
        StableDocumentOrder order = controller.getDocumentOrder();
        return Integer.compare(order.registerTree(left), order.registerTree(right));
    }

    private static boolean areInSameTree(NodeInfo left, NodeInfo right) {
        return left.getTreeInfo().getDocumentNumber() == right.getTreeInfo().getDocumentNumber();
    }

    /** Returns {@code nodes} in document order without duplicates. May modify {@code nodes}. */
    static List<NodeInfo> sort(List<NodeInfo> nodes, XPathContext context) {
        boolean isSorted = true;
        for (int i = 1; i < nodes.size(); i++) {
            // Does not stop early, so that trees are registered in the order of the list.
            isSorted &= compare(nodes.get(i - 1), nodes.get(i), context) < 0;
        }
        if (isSorted) {
            return nodes;
        }
        nodes.sort((left, right) -> compare(left, right, context));
        List<NodeInfo> distinct = new ArrayList<>(nodes.size());
        for (NodeInfo node : nodes) {
            if (distinct.isEmpty() || !node.equals(distinct.get(distinct.size() - 1))) {
                distinct.add(node);
            }
        }
        return distinct;
    }

    String generateId(NodeInfo node) {
        if (node instanceof TinyNodeImpl tiny && node.getNodeKind() != Type.ATTRIBUTE) {
            return getTreeLabel(tiny.getTree()) + 'n' + tiny.getNodeNumber();
        }
        if (node instanceof TinyNodeImpl attribute) {
            return getTreeLabel(attribute.getTree()) + 'a' + attribute.getNodeNumber();
        }
        return otherIds.computeIfAbsent(
                GenerateId_1.generateId(node).getStringValue(), unused -> "n" + otherIds.size());
    }

    /** Derived from the tree's URI and size, so a file's IDs are the same on every page unless two labels collide. */
    private String getTreeLabel(TinyTree tree) {
        return labels.computeIfAbsent(tree.getDocumentNumber(), unused -> {
            int hash = Objects.hash(tree.getRootNode().getSystemId(), tree.getNumberOfNodes());
            String label = "d" + Math.floorMod(hash, 100_000);
            int treeCount = treeCountsByLabel.merge(label, 1, Integer::sum);
            return treeCount == 1 ? label : label + 't' + treeCount;
        });
    }
}
