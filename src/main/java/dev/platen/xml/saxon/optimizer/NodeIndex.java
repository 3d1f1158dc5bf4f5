package dev.platen.xml.saxon.optimizer;

import dev.platen.xml.saxon.xpath1.XPath1ValueConverter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.elab.PullEvaluator;
import net.sf.saxon.om.FocusIterator;
import net.sf.saxon.om.GroundedValue;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.SequenceIterator;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.tree.iter.SingletonIterator;
import net.sf.saxon.tree.tiny.TinyNodeImpl;
import net.sf.saxon.value.AnyURIValue;
import net.sf.saxon.value.StringValue;
import org.jspecify.annotations.Nullable;

/** A hash index of nodes by the string values of a key expression. Built on first use. Thread-safe. */
final class NodeIndex {

    /** A benign race: any thread's value of these fields is correct. */
    private volatile GroundedValue nodes;

    private volatile @Nullable Map<String, List<Integer>> positions;

    private volatile boolean isUnusable;

    NodeIndex(GroundedValue nodes) {
        this.nodes = nodes;
    }

    boolean indexesSameNodes(GroundedValue otherNodes) {
        if (otherNodes == nodes) {
            return true;
        }
        GroundedValue indexed = nodes;
        boolean isSame = otherNodes.getLength() == indexed.getLength()
                && IntStream.range(0, indexed.getLength())
                        .allMatch(i -> indexed.itemAt(i).equals(otherNodes.itemAt(i)));
        if (isSame) {
            // A global variable returns this same object next time, so the identity check above succeeds.
            nodes = otherNodes;
        }
        return isSame;
    }

    /**
     * Returns the nodes whose key is among {@code lookupValues}, in order, or null if a value is not compared as a
     * string.
     */
    @Nullable
    SequenceIterator findNodes(PullEvaluator keys, PullEvaluator lookupValues, XPathContext context)
            throws XPathException {
        if (isUnusable || nodes.getLength() == 0) {
            return null;
        }
        List<String> strings = toStrings(lookupValues.iterate(context));
        Map<String, List<Integer>> index = strings == null ? null : getPositions(keys, context);
        if (strings == null || index == null) {
            return null;
        }
        List<Integer> matchPositions = strings.size() == 1
                ? index.getOrDefault(strings.get(0), List.of())
                : strings.stream()
                        .distinct()
                        .flatMap(string -> index.getOrDefault(string, List.of()).stream())
                        .distinct()
                        .sorted()
                        .toList();
        if (matchPositions.size() == 1) {
            return SingletonIterator.makeIterator(nodes.itemAt(matchPositions.get(0)));
        }
        Iterator<Integer> next = matchPositions.iterator();
        return () -> next.hasNext() ? nodes.itemAt(next.next()) : null;
    }

    private @Nullable Map<String, List<Integer>> getPositions(PullEvaluator keys, XPathContext context) {
        if (positions == null) {
            try {
                TrackedValue<Optional<Map<String, List<Integer>>>> built =
                        DependencyTrackingXsltController.of(context).trackDependencies(() -> buildIndex(keys, context));
                positions = built.isPure() ? built.value().orElse(null) : null;
            } catch (XPathException | UncheckedXPathException e) {
                // The fallback scan reports the error if it reaches the failing node.
                positions = null;
            }
            isUnusable = positions == null;
        }
        return positions;
    }

    private Optional<Map<String, List<Integer>>> buildIndex(PullEvaluator keys, XPathContext outer)
            throws XPathException {
        Map<String, List<Integer>> index = new HashMap<>();
        XPathContext context = outer.newMinorContext();
        FocusIterator focus = context.trackFocus(nodes.iterate());
        while (focus.next() != null) {
            List<String> strings = toStrings(keys.iterate(context));
            if (strings == null) {
                return Optional.empty();
            }
            for (String string : new HashSet<>(strings)) {
                index.computeIfAbsent(string, unused -> new ArrayList<>(1)).add(focus.position() - 1);
            }
        }
        return Optional.of(index);
    }

    private static @Nullable List<String> toStrings(SequenceIterator items) {
        List<String> strings = new ArrayList<>(1);
        for (Item item = items.next(); item != null; item = items.next()) {
            if (!isText(item)) {
                return null;
            }
            strings.add(XPath1ValueConverter.getStringValue(item));
        }
        return strings;
    }

    /** Checks the class first, which is faster than checking an interface. */
    private static boolean isText(Item item) {
        return item instanceof TinyNodeImpl
                || (item instanceof StringValue ? !(item instanceof AnyURIValue) : item instanceof NodeInfo);
    }
}
