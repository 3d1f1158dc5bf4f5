package dev.platen.xml.saxon.xslt1;

import static java.util.Objects.requireNonNullElse;

import dev.platen.xml.saxon.xpath1.XPath1NumberConverter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import net.sf.saxon.lib.NamespaceConstant;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.XMLFilterImpl;

/**
 * Rewrites an XSLT 1.0 module during parsing into an equivalent one that Saxon accepts. Every element retains its line
 * and column.
 */
final class Xslt1CompatibilityFilter extends XMLFilterImpl {

    private static final String XSLT = NamespaceConstant.XSLT;
    private static final Set<String> VARIABLES = Set.of("variable", "param", "with-param");
    private static final Set<String> CONTROL_FLOW = Set.of("if", "choose", "when", "otherwise", "for-each");
    private static final Set<String> STRING_CONSTRUCTORS =
            Set.of("attribute", "comment", "processing-instruction", "message");
    private static final Set<String> ELEMENT_ONLY =
            Set.of("apply-templates", "attribute-set", "call-template", "choose");
    private static final String RAW_TEXT_VARIABLE = "raw.text";
    private static final String CONTENT_VARIABLE = "node.content";
    private static final String RESULT_VARIABLE = "func.result";

    /** The part of an element's content that is forwarded. */
    private enum Content {
        NONE,
        XSLT_ELEMENTS,
        PARAMETERS_FIRST,
        ALL
    }

    @FunctionalInterface
    private interface EndAction {
        void run() throws SAXException;
    }

    /**
     * An element whose end tag has not been read.
     *
     * @param receiver the local name of the nearest XSLT element that is not a control-flow instruction; empty for an
     *     element in another namespace
     */
    private record OpenElement(boolean version1, String receiver, Content content, EndAction endAction) {}

    private final Deque<OpenElement> openElements = new ArrayDeque<>();
    private final Map<String, String> newPrefixes = new LinkedHashMap<>();

    /** A template's first text, which is dropped if a parameter follows it. */
    private final StringBuilder leadingText = new StringBuilder();

    /** Of two global parameters with one name, libxslt takes the first. */
    private final Set<String> globalNames = new HashSet<>();

    private final boolean retainsDuplicates;
    private boolean inParameterList;
    private String xslPrefix = "";
    private boolean version1;
    private boolean rawText;

    /** With {@code retainsDuplicates}, a global parameter that is declared again is forwarded. */
    Xslt1CompatibilityFilter(XMLReader parser, boolean retainsDuplicates) {
        super(parser);
        this.retainsDuplicates = retainsDuplicates;
        openElements.push(new OpenElement(false, "", Content.ALL, () -> {}));
    }

    boolean isVersion1() {
        return version1;
    }

    boolean hasRawText() {
        return rawText;
    }

    /** Buffered, because the element that declares the prefix may be dropped. */
    @Override
    public void startPrefixMapping(String prefix, String uri) {
        newPrefixes.put(prefix, uri);
    }

    @Override
    public void startElement(String uri, String local, String name, Attributes attributes) throws SAXException {
        OpenElement parent = openElements.element();
        boolean xslt = uri.equals(XSLT);
        if (xslt && local.equals("param")) {
            leadingText.setLength(0);
        } else {
            endParameters();
        }
        boolean root = xslt && openElements.size() == 1;
        String version = xslt && !local.equals("output")
                ? attributes.getValue("", "version")
                : attributes.getValue(XSLT, "version");
        boolean isVersion1 = version == null ? root || parent.version1() : XPath1NumberConverter.parse(version) < 2;
        if (openElements.size() == 1) {
            version1 = isVersion1;
            newPrefixes.forEach((prefix, bound) -> xslPrefix = bound.equals(XSLT) ? prefix : xslPrefix);
        }
        boolean topLevel =
                parent.receiver().equals("stylesheet") || parent.receiver().equals("transform");
        if (parent.content() == Content.NONE || (parent.content() == Content.XSLT_ELEMENTS && !xslt)) {
            dropElement();
        } else if (uri.equals(ExsltUserFunctions.NAMESPACE) && local.equals("function") && topLevel) {
            String template = ExsltUserFunctions.getTemplateName(requireNonNullElse(attributes.getValue("name"), ""));
            openElements.push(new OpenElement(
                    isVersion1, "template", Content.ALL, emitStart("template", createAttribute("name", template))));
            emitStart("param", createAttribute("name", ExsltUserFunctions.CURRENT_PARAMETER))
                    .run();
        } else if (uri.equals(ExsltUserFunctions.NAMESPACE) && local.equals("result")) {
            startResult(isVersion1, attributes);
        } else if (isVersion1 && topLevel && !isDeclaration(uri, local)) {
            dropElement();
        } else if (isVersion1 && xslt) {
            startXslt(local, name, new AttributesImpl(attributes), parent);
        } else {
            openElements.push(new OpenElement(
                    isVersion1, xslt ? local : "", Content.ALL, emitStart(uri, local, name, attributes)));
        }
    }

    /** Data at the top level stays in the file, where {@code document('')} finds it. */
    private static boolean isDeclaration(String uri, String local) {
        return uri.equals(XSLT) ? !local.equals("script") : !uri.isEmpty();
    }

    private void startXslt(String local, String name, AttributesImpl attributes, OpenElement parent)
            throws SAXException {
        if (isIgnored(local, attributes, parent)) {
            dropElement();
            return;
        }
        if (local.equals("document") && attributes.getValue("href") != null) {
            openElements.push(
                    new OpenElement(true, local, Content.ALL, emitStart(Xslt1Names.WRITE_DOCUMENT, attributes)));
            return;
        }
        boolean raw = "yes".equals(attributes.getValue("disable-output-escaping"))
                && (local.equals("text") || local.equals("value-of"))
                && !STRING_CONSTRUCTORS.contains(parent.receiver());
        Xslt1AttributeRewriter.rewriteAttributes(local, attributes, newPrefixes.keySet());
        if (openElements.size() == 1 && attributes.getValue("version") == null) {
            attributes.addAttribute("", "version", "version", "CDATA", "1.0");
        }
        boolean empty = Xslt1Names.EMPTY.contains(local)
                || (VARIABLES.contains(local) && attributes.getValue("select") != null);
        EndAction element = raw ? startRaw(local, attributes) : emitStart(XSLT, local, name, attributes);
        if (local.equals("comment") || local.equals("processing-instruction")) {
            element = startConcatenation(element);
        }
        String receiver = CONTROL_FLOW.contains(local) ? parent.receiver() : local;
        Content content = empty ? Content.NONE : Content.ALL;
        if (local.equals("template")) {
            content = Content.PARAMETERS_FIRST;
            inParameterList = true;
        } else if (ELEMENT_ONLY.contains(local)) {
            content = Content.XSLT_ELEMENTS;
        }
        openElements.push(new OpenElement(true, receiver, content, element));
    }

    private boolean isIgnored(String local, Attributes attributes, OpenElement parent) {
        String name = attributes.getValue("name");
        return switch (local) {
            case "attribute" -> VARIABLES.contains(parent.receiver());
            case "comment" -> parent.receiver().equals("attribute");
            case "processing-instruction" ->
                "xml".equals(name) || parent.receiver().equals("attribute");
            case "param", "variable" ->
                !retainsDuplicates && openElements.size() == 2 && !globalNames.add(name) && local.equals("param");
            default -> false;
        };
    }

    /** Saxon would separate the elements in the content of {@code parent} with spaces. */
    private EndAction startConcatenation(EndAction parent) throws SAXException {
        EndAction variable = emitStart("variable", createVariableAttributes(CONTENT_VARIABLE, null));
        return () -> {
            variable.run();
            emitStart("value-of", createAttribute("select", "$" + CONTENT_VARIABLE))
                    .run();
            parent.run();
        };
    }

    /** Empty text gets no markers, because they would close the parent's start tag. */
    private EndAction startRaw(String local, Attributes attributes) throws SAXException {
        rawText = true;
        String select = attributes.getValue("select");
        EndAction variable = emitStart("variable", createVariableAttributes(RAW_TEXT_VARIABLE, select));
        EndAction content = select == null ? emitStart(local, attributes) : () -> {};
        return () -> {
            content.run();
            variable.run();
            EndAction condition = emitStart("if", createAttribute("test", "string($" + RAW_TEXT_VARIABLE + ")"));
            emitStart("processing-instruction", createAttribute("name", DisableOutputEscapingFilter.START))
                    .run();
            emitStart("value-of", createAttribute("select", "$" + RAW_TEXT_VARIABLE))
                    .run();
            EndAction end =
                    emitStart("processing-instruction", createAttribute("name", DisableOutputEscapingFilter.END));
            emitStart("value-of", createAttribute("select", "string-length($" + RAW_TEXT_VARIABLE + ")"))
                    .run();
            end.run();
            condition.run();
        };
    }

    /** The value is wrapped in an array, to distinguish an empty node-set from no result. */
    private void startResult(boolean isVersion1, Attributes attributes) throws SAXException {
        EndAction element =
                emitStart("variable", createVariableAttributes(RESULT_VARIABLE, attributes.getValue("select")));
        openElements.push(new OpenElement(isVersion1, "variable", Content.ALL, () -> {
            element.run();
            emitStart("sequence", createAttribute("select", "[$" + RESULT_VARIABLE + "]"))
                    .run();
        }));
    }

    private static AttributesImpl createVariableAttributes(String name, @Nullable String select) {
        AttributesImpl variable = createAttribute("name", name);
        if (select != null) {
            variable.addAttribute("", "select", "select", "CDATA", select);
        }
        return variable;
    }

    private void dropElement() {
        newPrefixes.clear();
        openElements.push(new OpenElement(false, "", Content.NONE, () -> {}));
    }

    private EndAction emitStart(String xsltElement, Attributes attributes) throws SAXException {
        return emitStart(XSLT, xsltElement, qualifyName(xsltElement), attributes);
    }

    private EndAction emitStart(String uri, String local, String name, Attributes attributes) throws SAXException {
        for (Map.Entry<String, String> binding : newPrefixes.entrySet()) {
            super.startPrefixMapping(binding.getKey(), binding.getValue());
        }
        newPrefixes.clear();
        super.startElement(uri, local, name, attributes);
        return () -> super.endElement(uri, local, name);
    }

    private String qualifyName(String xsltElement) {
        return xslPrefix.isEmpty() ? xsltElement : xslPrefix + ":" + xsltElement;
    }

    private static AttributesImpl createAttribute(String name, String value) {
        AttributesImpl attributes = new AttributesImpl();
        attributes.addAttribute("", name, name, "CDATA", value);
        return attributes;
    }

    @Override
    public void endElement(String uri, String local, String name) throws SAXException {
        endParameters();
        openElements.pop().endAction().run();
    }

    @Override
    public void characters(char[] text, int start, int length) throws SAXException {
        Content content = openElements.element().content();
        if (content == Content.PARAMETERS_FIRST && inParameterList) {
            leadingText.append(text, start, length);
        } else if (content != Content.NONE && content != Content.XSLT_ELEMENTS) {
            super.characters(text, start, length);
        }
    }

    private void endParameters() throws SAXException {
        if (inParameterList && openElements.element().content() == Content.PARAMETERS_FIRST) {
            inParameterList = false;
            super.characters(leadingText.toString().toCharArray(), 0, leadingText.length());
            leadingText.setLength(0);
        }
    }
}
