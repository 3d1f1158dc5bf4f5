package dev.platen.xml.saxon;

import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.memory.HeapGuard;
import dev.platen.xml.DependencyRecorder;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.SiteUri;
import dev.platen.xml.XmlLimits;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.sf.saxon.expr.parser.Loc;
import net.sf.saxon.lib.NamespaceConstant;
import net.sf.saxon.om.AttributeInfo;
import net.sf.saxon.om.NamespaceBinding;
import net.sf.saxon.om.NamespaceMap;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.s9api.QName;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.streams.Predicates;
import net.sf.saxon.s9api.streams.Steps;
import net.sf.saxon.serialize.charcode.XMLCharacterData;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.tree.tiny.TinyTree;
import org.jspecify.annotations.Nullable;

/**
 * Expands the XIncludes of one document in {@code data/}, within {@link XmlLimits}. It works on parsed trees, so that the
 * parser does nothing for XInclude. Single-use.
 */
final class XIncludeExpander {

    private static final String NAMESPACE = "http://www.w3.org/2001/XInclude";
    private static final QName INCLUDE = new QName(NAMESPACE, "include");
    private static final QName XML_BASE = new QName(NamespaceConstant.XML, "base");
    private static final FileAccessScope ACCESS_SCOPE = FileAccessScope.PAGE;

    /** A parsed file. Only one for which {@link #hasIncludes} is true is expanded. */
    private record SourceFile(String path, XdmNode document, boolean hasIncludes) {}

    /**
     * Where nodes are copied to.
     *
     * @param parent the source node of their parent in the result
     * @param location null in the principal file; else that of its {@code xi:include}, which all included nodes take
     */
    private record Target(
            XIncludeTreeBuilder tree,
            XdmNode parent,
            @Nullable Location location) {}

    private final XmlEngine engine;
    private final DependencyRecorder files;
    private final XPointerEvaluator pointers;
    private final Map<String, SourceFile> sourceFiles = new HashMap<>();
    private final Map<String, SourceFile> expandedFiles = new HashMap<>();

    /** The paths and XPointers that are being expanded, outermost first. */
    private final List<String> inclusionChain = new ArrayList<>();

    private Diagnostic currentInclusion = Diagnostic.inFile("", "");
    private int inclusionCount;
    private long nodeCount;
    private long characterCount;

    XIncludeExpander(XmlEngine engine, DependencyRecorder files) {
        this.engine = engine;
        this.files = files;
        this.pointers = new XPointerEvaluator(engine.getProcessor());
    }

    /** Searches only a tree that declares the namespace. In a stylesheet, an {@code xi:include} is a result element. */
    static boolean hasIncludes(String path, XdmNode document) {
        return path.startsWith("data/")
                && document.getUnderlyingNode().getTreeInfo() instanceof TinyTree tree
                && declaresNamespace(tree)
                && !document.getOutermostElement().getNodeName().getNamespace().equals(NamespaceConstant.XSLT)
                && document.select(Steps.descendant(NAMESPACE, "include")).exists();
    }

    private static boolean declaresNamespace(TinyTree tree) {
        NamespaceMap[] maps = tree.getNamespaceMaps();
        for (int i = 0; i < tree.getNumberOfNamespaces(); i++) {
            for (NamespaceBinding binding : maps[i]) {
                if (binding.getNamespaceUri().toString().equals(NAMESPACE)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Parses {@code path} again, with its whitespace and line numbers. Throws {@link DiagnosticException}. */
    XdmNode expandDocument(String path, WhitespaceRule whitespaceRule, boolean lineNumbering) {
        currentInclusion = Diagnostic.inFile(path, "");
        inclusionChain.add(path);
        try {
            return buildTree(parseFile(path), whitespaceRule, lineNumbering);
        } catch (XPathException e) {
            throw createError(String.valueOf(e.getMessage()));
        }
    }

    private SourceFile parseFile(String path) {
        return sourceFiles.computeIfAbsent(path, unused -> {
            XdmNode document = engine.parseUnexpanded(path, files, WhitespaceRule.PRESERVE_ALL, true);
            return new SourceFile(path, document, hasIncludes(path, document));
        });
    }

    private XdmNode buildTree(SourceFile file, WhitespaceRule whitespaceRule, boolean lineNumbering)
            throws XPathException {
        XIncludeTreeBuilder tree = new XIncludeTreeBuilder(
                engine.getProcessor().getUnderlyingConfiguration(),
                SiteUri.of(file.path()),
                whitespaceRule,
                lineNumbering);
        tree.addUnparsedEntities(file.document());
        copyNode(file.document(), file, new Target(tree, file.document(), null), false);
        XdmNode document = tree.finish();
        long rootCount = document.select(Steps.child(Predicates.isElement())).count();
        if (rootCount != 1) {
            throw new DiagnosticException(SaxonDiagnostics.atNode(
                    file.document().getOutermostElement(),
                    file.path(),
                    "an xi:include in place of the root element must include one element, but includes " + rootCount));
        }
        return document;
    }

    /** With {@code isMoved}, the node's parent in the result is not its parent in {@code file}. */
    private void copyNode(XdmNode node, SourceFile file, Target target, boolean isMoved) throws XPathException {
        switch (node.getNodeKind()) {
            case DOCUMENT -> copyChildren(node, file, target, isMoved);
            case ELEMENT -> {
                if (file.hasIncludes() && node.getNodeName().equals(INCLUDE)) {
                    expandInclude(node, file, target);
                } else {
                    copyElement(node, file, target, isMoved);
                }
            }
            case COMMENT -> {
                countContent(1, node.getStringValue().length());
                target.tree().addComment(node, locateNode(node, target));
            }
            case PROCESSING_INSTRUCTION -> {
                countContent(1, node.getStringValue().length());
                target.tree().addProcessingInstruction(node, locateNode(node, target));
            }
            default -> addText(node.getStringValue(), target);
        }
    }

    private void copyChildren(XdmNode parent, SourceFile file, Target target, boolean areMoved) throws XPathException {
        for (XdmNode child : parent.children()) {
            copyNode(child, file, target, areMoved);
        }
    }

    private void copyElement(XdmNode element, SourceFile file, Target target, boolean isMoved) throws XPathException {
        if (target.tree().getDepth() >= XmlLimits.MAX_DEPTH) {
            throw createError("with its inclusions, elements nest deeper than the limit of " + XmlLimits.MAX_DEPTH);
        }
        countContent(1, 0);
        for (AttributeInfo attribute : element.getUnderlyingNode().attributes()) {
            countContent(1, attribute.getValue().length());
        }
        // An included element loses the system ID of its external entity.
        boolean changesBase = isMoved || (target.location() != null && !isInEntityOfParent(element));
        String xmlBase = changesBase ? computeXmlBase(element, target.parent()) : element.getAttributeValue(XML_BASE);
        target.tree().startElement(element, xmlBase, locateNode(element, target));
        copyChildren(element, file, new Target(target.tree(), element, target.location()), false);
        target.tree().endElement();
    }

    private static Location locateNode(XdmNode node, Target target) {
        return requireNonNullElse(target.location(), node.getUnderlyingNode());
    }

    private void addText(String text, Target target) {
        countContent(0, text.length());
        target.tree().addText(text);
    }

    /** Returns the {@code xml:base} that preserves the element's base URI below {@code parent}, or null if it needs none. */
    private @Nullable String computeXmlBase(XdmNode element, XdmNode parent) {
        String base = resolveBaseUri(element);
        String parentBase = resolveBaseUri(parent);
        return base.equals(parentBase) ? null : SiteUri.relativize(base, parentBase);
    }

    /** Saxon's {@code getBaseURI()} does not resolve an {@code xml:base} that needs escaping, such as one with a space. */
    private String resolveBaseUri(XdmNode node) {
        String inheritedBase = isInEntityOfParent(node)
                ? resolveBaseUri(node.getParent())
                : node.getUnderlyingNode().getSystemId();
        String xmlBase = node.getAttributeValue(XML_BASE);
        try {
            return xmlBase == null ? inheritedBase : UriSyntax.resolveUri(UriSyntax.encodeIri(xmlBase), inheritedBase);
        } catch (URISyntaxException e) {
            throw createError("xml:base=\"" + xmlBase + "\" is not a valid URI: " + e.getReason());
        }
    }

    private static boolean isInEntityOfParent(XdmNode node) {
        XdmNode parent = node.getParent();
        return parent != null
                && node.getUnderlyingNode()
                        .getSystemId()
                        .equals(parent.getUnderlyingNode().getSystemId());
    }

    private void expandInclude(XdmNode include, SourceFile file, Target outerTarget) throws XPathException {
        Diagnostic location = SaxonDiagnostics.atNode(include, file.path(), "");
        currentInclusion = location;
        HeapGuard.checkHeap();
        if (++inclusionCount > XmlLimits.MAX_INCLUSIONS) {
            throw createError("the document has more than the limit of " + XmlLimits.MAX_INCLUSIONS + " inclusions");
        }
        Target target = outerTarget.location() != null
                ? outerTarget
                : new Target(
                        outerTarget.tree(),
                        outerTarget.parent(),
                        new Loc(
                                outerTarget.parent().getUnderlyingNode().getSystemId(),
                                include.getLineNumber(),
                                include.getColumnNumber()));
        try {
            includeResource(include, file, target);
        } catch (IOException resourceError) {
            currentInclusion = location;
            XdmNode fallback = include.select(Steps.child(NAMESPACE, "fallback"))
                    .findFirst()
                    .orElse(null);
            if (fallback == null) {
                throw createError("xi:include has no xi:fallback, and " + resourceError.getMessage());
            }
            copyChildren(fallback, file, target, true);
        }
    }

    /** Throws {@link IOException} for a resource error, to which the fallback applies. Nothing is copied before one. */
    private void includeResource(XdmNode include, SourceFile file, Target target) throws IOException, XPathException {
        String href = requireNonNullElse(include.attribute("href"), "").strip();
        String parse = requireNonNullElse(include.attribute("parse"), "xml");
        String pointer = include.attribute("xpointer");
        if (href.contains("#")) {
            throw createError("href=\"" + href + "\" must not have a fragment identifier; use the xpointer attribute");
        }
        if (!parse.equals("xml") && (!parse.equals("text") || pointer != null)) {
            throw createError("xi:include takes parse=\"xml\", or parse=\"text\" without an xpointer");
        }
        String path =
                href.isEmpty() ? file.path() : files.resolvePath(href, resolveBaseUri(include), null, ACCESS_SCOPE);
        if (path == null || !ACCESS_SCOPE.includes(path)) {
            throw new IOException(ACCESS_SCOPE.describeDenial(href));
        }
        if (!files.exists(path)) {
            throw new IOException("there is no file " + path);
        }
        if (parse.equals("text")) {
            addText(readText(path, requireNonNullElse(include.attribute("encoding"), "UTF-8")), target);
            return;
        }
        // A pointer into the including file selects from that file before its expansion.
        boolean isLocal = pointer != null && path.equals(file.path());
        pushInclusion(isLocal ? path + "#" + pointer : path);
        try {
            Diagnostic location = currentInclusion;
            SourceFile included = pointer == null || isLocal ? parseFile(path) : expandFile(path);
            currentInclusion = location;
            target.tree().addUnparsedEntities(included.document());
            for (XdmNode node :
                    pointer == null ? List.of(included.document()) : selectNodes(pointer.strip(), included)) {
                copyNode(node, included, target, true);
            }
        } finally {
            inclusionChain.remove(inclusionChain.size() - 1);
        }
    }

    private void pushInclusion(String resource) {
        int index = inclusionChain.indexOf(resource);
        if (index >= 0) {
            throw createError("the inclusions form a cycle: "
                    + String.join(" -> ", inclusionChain.subList(index, inclusionChain.size())) + " -> " + resource);
        }
        if (inclusionChain.size() > XmlLimits.MAX_INCLUSION_DEPTH) {
            throw createError("inclusions nest deeper than the limit of " + XmlLimits.MAX_INCLUSION_DEPTH);
        }
        inclusionChain.add(resource);
    }

    /** A pointer into another file selects from that file after its expansion. */
    private SourceFile expandFile(String path) throws XPathException {
        SourceFile file = parseFile(path);
        if (file.hasIncludes() && !expandedFiles.containsKey(path)) {
            expandedFiles.put(path, new SourceFile(path, buildTree(file, WhitespaceRule.PRESERVE_ALL, false), false));
        }
        return expandedFiles.getOrDefault(path, file);
    }

    private List<XdmNode> selectNodes(String pointer, SourceFile file) throws IOException {
        List<XdmNode> nodes;
        try {
            nodes = pointers.selectNodes(pointer, file.document());
        } catch (IllegalArgumentException e) {
            throw createError("the xpointer cannot be evaluated: " + e.getMessage());
        }
        if (nodes.isEmpty()) {
            throw new IOException("xpointer=\"" + pointer + "\" selects nothing in " + file.path());
        }
        return nodes;
    }

    private String readText(String path, String encoding) throws IOException {
        String text;
        try (InputStream file = files.open(path)) {
            text = Charset.forName(encoding)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(file.readAllBytes()))
                    .toString();
        } catch (CharacterCodingException e) {
            throw createError(path + " is not in " + encoding + "; name its encoding in the encoding attribute");
        } catch (IllegalArgumentException e) {
            throw createError("encoding=\"" + encoding + "\" is not a known encoding");
        }
        if (!text.codePoints().allMatch(XMLCharacterData::isValid10)) {
            throw createError(path + " contains a character that XML does not allow, or is not in " + encoding);
        }
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    private void countContent(int nodes, int characters) {
        nodeCount += nodes;
        characterCount += characters;
        if (nodeCount > XmlLimits.MAX_NODES) {
            throw createError("with its inclusions, the document has more than the limit of " + XmlLimits.MAX_NODES
                    + " elements, attributes and comments");
        }
        if (characterCount > XmlLimits.MAX_INCLUDED_CHARACTERS) {
            throw createError("with its inclusions, the document has more than the limit of "
                    + XmlLimits.MAX_INCLUDED_CHARACTERS + " characters");
        }
    }

    /** Locates {@code message} at the {@code xi:include} that was started last. */
    private DiagnosticException createError(String message) {
        return new DiagnosticException(currentInclusion.withMessage(message));
    }
}
