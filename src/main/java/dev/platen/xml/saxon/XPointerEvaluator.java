package dev.platen.xml.saxon;

import dev.platen.xml.XmlLimits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XPathCompiler;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.streams.Predicates;
import net.sf.saxon.s9api.streams.Steps;
import net.sf.saxon.tree.tiny.TinyTree;

/**
 * Evaluates the XPointers of one document's inclusions: an ID, and the schemes {@code element()}, {@code xmlns()} and
 * {@code xpointer()}. A parse cannot be cancelled, so {@code xpointer()} takes only paths that run in linear time.
 */
final class XPointerEvaluator {

    private static final int MAX_LENGTH = 500;

    private static final String NAME = "[\\p{L}_][\\p{L}\\p{N}_.-]*+(?::[\\p{L}_][\\p{L}\\p{N}_.-]*+)?+";
    private static final String LITERAL = "(?:'[^']*+'|\"[^\"]*+\")";
    private static final String TEST = "(?:(?:@|self::)?" + NAME + "|(?:local-)?name\\(\\))(?: *!?= *" + LITERAL + ")?";
    private static final String PREDICATE =
            "\\[ *(?:\\d++|last\\(\\)|position\\(\\) *[<>!]?=? *\\d++|not\\(" + TEST + "\\)|" + TEST + ") *]";
    private static final String STEP =
            "(?:(?:node|text|comment)\\(\\)|" + NAME + "(?::\\*)?|\\*)(?:" + PREDICATE + ")*+";
    private static final String PATH =
            " *(?:id\\(" + LITERAL + "\\)|" + STEP + ")?(?:/" + STEP + ")*+(?://" + STEP + "(?:/" + STEP + ")*+)? *";

    private static final Pattern PATH_UNION = Pattern.compile(PATH + "(?:\\|" + PATH + ")*+");
    private static final Pattern ID_CALL = Pattern.compile(" *id\\((" + LITERAL + ")\\) *([^|]*)");
    private static final Pattern CHILD_SEQUENCE = Pattern.compile("([^/]*+)((?:/[1-9]\\d{0,8})*+)");
    private static final Pattern SCHEME_PART =
            Pattern.compile("(?s)\\s*([\\w:.-]+)\\((.*?)\\)(?=\\s*(?:[\\w:.-]+\\(|$))");

    private final Processor processor;
    private final Map<XdmNode, Map<String, XdmNode>> idAttributeIndexes = new HashMap<>();
    private long searchedNodeCount;

    XPointerEvaluator(Processor processor) {
        this.processor = processor;
    }

    /**
     * Returns the nodes of the first part of {@code pointer} that selects any.
     *
     * @throws IllegalArgumentException if {@code pointer} is malformed or unsupported, or exceeds a limit
     */
    List<XdmNode> selectNodes(String pointer, XdmNode document) {
        if (XmlSyntax.isNcName(pointer)) {
            return findById(pointer, document);
        }
        if (pointer.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("it is longer than the limit of " + MAX_LENGTH + " characters");
        }
        XPathCompiler compiler = processor.newXPathCompiler();
        Matcher part = SCHEME_PART.matcher(pointer);
        for (int start = 0; start < pointer.length(); start = part.end()) {
            if (!part.region(start, pointer.length()).lookingAt()) {
                throw new IllegalArgumentException("it is neither an ID nor a scheme such as element(/1/2)");
            }
            List<XdmNode> nodes =
                    evaluatePart(part.group(1), part.group(2).replaceAll("\\^([()^])", "$1"), document, compiler);
            if (!nodes.isEmpty()) {
                return nodes;
            }
        }
        return List.of();
    }

    private List<XdmNode> evaluatePart(String scheme, String data, XdmNode document, XPathCompiler compiler) {
        switch (scheme) {
            case "xmlns" -> {
                String[] binding = data.split("=", 2);
                if (binding.length < 2 || !NamespaceRegistry.admitUri(binding[1].strip())) {
                    throw new IllegalArgumentException("xmlns() needs prefix=uri");
                }
                compiler.declareNamespace(binding[0].strip(), binding[1].strip());
                return List.of();
            }
            case "element" -> {
                Matcher sequence = CHILD_SEQUENCE.matcher(data);
                if (data.isEmpty() || !sequence.matches()) {
                    throw new IllegalArgumentException("element() needs an ID, child positions such as /1/2, or both");
                }
                List<XdmNode> start =
                        sequence.group(1).isEmpty() ? List.of(document) : findById(sequence.group(1), document);
                return evaluatePath("." + sequence.group(2).replaceAll("\\d+", "*[$0]"), start, compiler);
            }
            case "xpointer", "xpath" -> {
                if (!PATH_UNION.matcher(data).matches()) {
                    throw new IllegalArgumentException(scheme
                            + "() supports only child steps, one //, id('x') and predicates such as [2] or [@a='b']");
                }
                Matcher call = ID_CALL.matcher(data);
                return call.matches()
                        ? evaluatePath(
                                "." + call.group(2),
                                findById(
                                        call.group(1).substring(1, call.group(1).length() - 1), document),
                                compiler)
                        : evaluatePath(data, List.of(document), compiler);
            }
            default -> {
                // The XPointer Framework skips a part whose scheme is unknown.
                return List.of();
            }
        }
    }

    private List<XdmNode> evaluatePath(String path, List<XdmNode> start, XPathCompiler compiler) {
        if (start.isEmpty()) {
            return start;
        }
        searchedNodeCount += (long) path.split("\\|", -1).length
                * ((TinyTree) start.get(0).getUnderlyingNode().getTreeInfo()).getNumberOfNodes();
        if (searchedNodeCount > XmlLimits.MAX_XPOINTER_NODES) {
            throw new IllegalArgumentException("the document's XPointers search more than the limit of "
                    + XmlLimits.MAX_XPOINTER_NODES + " nodes; use IDs");
        }
        try {
            return compiler.evaluate(path, start.get(0)).stream().asListOfNodes();
        } catch (SaxonApiException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    /** An {@code id} attribute counts too, because the remote DTD that declares it as an ID is not read. */
    private List<XdmNode> findById(String id, XdmNode document) {
        NodeInfo declared = document.getUnderlyingNode().getTreeInfo().selectID(id, false);
        XdmNode element = declared != null
                ? new XdmNode(declared)
                : idAttributeIndexes
                        .computeIfAbsent(document, XPointerEvaluator::indexIdAttributes)
                        .get(id);
        return element == null ? List.of() : List.of(element);
    }

    private static Map<String, XdmNode> indexIdAttributes(XdmNode document) {
        Map<String, XdmNode> elements = new HashMap<>();
        document.select(Steps.descendant().where(Predicates.hasAttribute("id")))
                .forEach(element -> elements.putIfAbsent(element.attribute("id"), element));
        return elements;
    }
}
