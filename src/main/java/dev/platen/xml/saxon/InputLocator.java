package dev.platen.xml.saxon;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.platen.diagnostics.InputLocation;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.SiteUri;
import dev.platen.xml.saxon.ElementLineFinder.Position;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.instruct.GlobalParameterSet;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.om.TreeInfo;
import net.sf.saxon.s9api.Axis;
import net.sf.saxon.s9api.QName;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.streams.Predicates;
import net.sf.saxon.s9api.streams.Steps;
import net.sf.saxon.tree.util.Navigator;
import net.sf.saxon.value.AtomicValue;
import org.jspecify.annotations.Nullable;

/**
 * Finds the input node that a failed stylesheet was processing, and the file and line that it comes from.
 *
 * @param source the principal input of the stylesheet
 * @param parameters the global parameters that were supplied
 */
record InputLocator(Transformation transformation, NodeInfo source, GlobalParameterSet parameters) {

    private static final int MAX_PATH_LENGTH = 200;
    private static final int MAX_CACHED_POSITIONS = 100;
    private static final int MAX_SEARCHED_NODES = 200_000;
    private static final Pattern QUOTED_VALUE = Pattern.compile("^[^\"]*+\"([^\"\\s][^\"]*)\"");

    /** A page that fails on each request would otherwise scan its file each time. */
    private static final Cache<TreeInfo, Map<String, Position>> POSITIONS =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    /**
     * Searches from the innermost context outward, because a function or a temporary tree has no input node. If {@code
     * message} quotes a value, the nearest node with that value is more precise than the context node.
     */
    InputLocation locateInput(@Nullable XPathContext failed, String message) {
        NodeInfo contextNode = findContextNode(failed);
        NodeInfo valueNode = findValueNode(contextNode, message);
        return locateNode(valueNode == null ? contextNode : valueNode);
    }

    private NodeInfo findContextNode(@Nullable XPathContext failed) {
        List<NodeInfo> roots = listRoots();
        for (XPathContext context = failed; context != null; context = context.getCaller()) {
            if (context.getContextItem() instanceof NodeInfo node && roots.contains(node.getRoot())) {
                return node;
            }
        }
        return source;
    }

    private List<NodeInfo> listRoots() {
        List<NodeInfo> roots = new ArrayList<>(List.of(source.getRoot()));
        for (StructuredQName name : parameters.getKeys()) {
            if (parameters.get(name) instanceof NodeInfo value) {
                roots.add(value.getRoot());
            }
        }
        roots.addAll(transformation.listDocuments());
        return roots;
    }

    private @Nullable NodeInfo findValueNode(NodeInfo contextNode, String message) {
        Matcher quoted = QUOTED_VALUE.matcher(message);
        if (!quoted.find()) {
            return null;
        }
        String value = quoted.group(1).strip();
        if (parameters.getKeys().stream()
                .anyMatch(name -> parameters.get(name) instanceof AtomicValue argument
                        && argument.getStringValue().strip().equals(value))) {
            return null; // The value comes from the request.
        }
        int remainingCount = MAX_SEARCHED_NODES;
        for (NodeInfo root :
                Stream.concat(Stream.of(contextNode), listRoots().stream()).toList()) {
            for (Iterator<XdmNode> nodes = new XdmNode(root).axisIterator(Axis.DESCENDANT_OR_SELF);
                    nodes.hasNext() && remainingCount-- > 0; ) {
                XdmNode match = findValueInNode(nodes.next(), value);
                if (match != null) {
                    return match.getUnderlyingNode();
                }
            }
        }
        return null;
    }

    private static @Nullable XdmNode findValueInNode(XdmNode node, String value) {
        Predicate<XdmNode> hasValue =
                candidate -> candidate.getStringValue().strip().equals(value);
        return switch (node.getNodeKind()) {
            case ELEMENT ->
                node.select(Steps.attribute()).filter(hasValue).findFirst().orElse(null);
            case ATTRIBUTE -> hasValue.test(node) ? node : null;
            case TEXT -> hasValue.test(node) ? node.getParent() : null;
            default -> null;
        };
    }

    private InputLocation locateNode(NodeInfo node) {
        NodeInfo root = node.getRoot();
        if (root.equals(source.getRoot())) {
            return locateInSource(node);
        }
        String file = SiteUri.toSitePath(root.getSystemId());
        for (StructuredQName name : parameters.getKeys()) {
            if (parameters.get(name) instanceof NodeInfo value
                    && value.getRoot().equals(root)) {
                return file != null && isFile(file) ? locateInFile(node, file) : locateInParameter(node, name);
            }
        }
        return file != null && isFile(file)
                ? locateInFile(node, file)
                : new InputLocation(formatPath(node), file, null);
    }

    private InputLocation locateInSource(NodeInfo node) {
        String file = SiteUri.toSitePath(source.getSystemId());
        String existingFile = file != null && isFile(file) ? file : null;
        String producer = transformation.getLastProducer();
        if (producer != null) {
            return new InputLocation(formatPath(node) + " in the result of " + producer, existingFile, null);
        }
        if (existingFile != null) {
            return locateInFile(node, existingFile);
        }
        int line = node.getLineNumber();
        return new InputLocation(formatPath(node) + " in the source document", null, line > 0 ? line : null);
    }

    private InputLocation locateInFile(NodeInfo node, String file) {
        XdmNode element = new XdmNode(node)
                .select(Steps.ancestorOrSelf(Predicates.isElement()))
                .findFirst()
                .orElse(null);
        if (element == null) {
            return new InputLocation(formatPath(node), file, 1);
        }
        Position position = findCached(node, () -> {
            long index = element.select(Steps.ancestor(Predicates.isElement())).count()
                    + element.select(Steps.preceding(Predicates.isElement())).count();
            return ElementLineFinder.findByIndex(
                    transformation.getFiles(),
                    file,
                    index,
                    element.getUnderlyingNode().getDisplayName());
        });
        return new InputLocation(formatPath(node), position.file(), position.line());
    }

    /** A row of a {@code <files>} source names the file from which its cells were selected. */
    private InputLocation locateInParameter(NodeInfo node, StructuredQName parameter) {
        String description = formatPath(node) + " in $" + parameter.getDisplayName();
        String file = new XdmNode(node)
                .select(Steps.ancestorOrSelf("row"))
                .map(row -> row.getAttributeValue(new QName("path")))
                .filter(path -> path != null && SiteFiles.isContent(path) && isFile(path))
                .findFirst()
                .orElse(null);
        if (file == null || node.getLocalPart().equals("row")) {
            return new InputLocation(description, file, null);
        }
        Position position = findCached(
                node, () -> ElementLineFinder.findByValue(transformation.getFiles(), file, node.getStringValue()));
        return new InputLocation(description, position.file(), position.line());
    }

    private boolean isFile(String path) {
        return !SiteFiles.isUrl(path) && transformation.getFiles().getVersion(path) != null;
    }

    private static Position findCached(NodeInfo node, Supplier<Position> scan) {
        Map<String, Position> positions = POSITIONS.get(node.getTreeInfo(), unused -> new ConcurrentHashMap<>());
        if (positions.size() >= MAX_CACHED_POSITIONS) {
            positions.clear();
        }
        return positions.computeIfAbsent(Navigator.getPath(node), unused -> scan.get());
    }

    private static String formatPath(NodeInfo node) {
        String path = Navigator.getPath(node);
        return path.length() <= MAX_PATH_LENGTH ? path : "…" + path.substring(path.length() - MAX_PATH_LENGTH);
    }
}
