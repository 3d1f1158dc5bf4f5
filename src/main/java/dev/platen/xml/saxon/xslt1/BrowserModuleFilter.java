package dev.platen.xml.saxon.xslt1;

import dev.platen.xml.saxon.xpath1.XPath1NumberConverter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.sf.saxon.expr.parser.Loc;
import net.sf.saxon.lib.NamespaceConstant;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.str.StringView;
import net.sf.saxon.value.Whitespace;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXNotRecognizedException;
import org.xml.sax.SAXNotSupportedException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.ext.LexicalHandler;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.LocatorImpl;
import org.xml.sax.helpers.XMLFilterImpl;

/**
 * Labels a module that was written for a browser as XSLT 1.0, and removes the parts that Chromium skips. Each removal
 * is reported as a note.
 */
final class BrowserModuleFilter extends XMLFilterImpl {

    private static final String XSLT = NamespaceConstant.XSLT;

    private static final Map<String, Set<String>> ALLOWED_CHILDREN = Map.of(
            "apply-templates", Set.of("sort", "with-param"),
            "attribute-set", Set.of("attribute"),
            "call-template", Set.of("with-param"),
            "choose", Set.of("when", "otherwise"));

    private static final Set<String> YES_OR_NO = Set.of("yes", "no");

    /** Valid in Java and in XPath. In both, the replacement {@code $11} is group 1 and the digit 1. */
    private static final String UNSUPPORTED_NUMBER_TOKEN = "(^|[^\\p{L}\\p{N}])[^\\P{L}aAiI][\\p{L}\\p{N}]*";

    private static final String COMPUTED_NUMBER_FORMAT =
            "{replace(replace(string(%s), '" + UNSUPPORTED_NUMBER_TOKEN + "', '$11'), '^([^\\p{L}\\p{N}]+)$', '$11')}";

    /** The part of an element's content that is forwarded. */
    private enum Content {
        NONE,
        FALLBACKS,
        FILTERED,
        UNCHANGED
    }

    /** An element whose end tag has not been read. {@code emittedName} is null if the element is dropped. */
    private static final class OpenElement {
        String xsltName = "";
        Content content = Content.FILTERED;

        @Nullable
        String emittedName;

        boolean hasWhen;
        boolean preservesSpace;
    }

    private final boolean forcesVersion1;
    private final Consumer<StylesheetNote> notes;
    private final Deque<OpenElement> openElements = new ArrayDeque<>(List.of(new OpenElement()));

    /** The prefixes that were declared since the last forwarded element, including those of a skipped instruction. */
    private final Map<String, String> newPrefixes = new LinkedHashMap<>();

    private final StringBuilder pendingText = new StringBuilder();
    private Locator locator = new LocatorImpl();
    private @Nullable StylesheetNote laterVersion;
    private boolean forwardsCompatible;

    /** Without {@code forcesVersion1}, a module that declares a later version retains it, and its content. */
    BrowserModuleFilter(XMLReader parser, boolean forcesVersion1, Consumer<StylesheetNote> notes) {
        super(parser);
        this.forcesVersion1 = forcesVersion1;
        this.notes = notes;
    }

    /** The declared version as the message, or null if it is below 2.0. */
    @Nullable
    StylesheetNote getLaterVersion() {
        return laterVersion;
    }

    @Override
    public void setDocumentLocator(Locator documentLocator) {
        locator = documentLocator;
        super.setDocumentLocator(documentLocator);
    }

    @Override
    public void startPrefixMapping(String prefix, String uri) {
        newPrefixes.put(prefix, uri);
    }

    @Override
    public void startElement(String uri, String local, String name, Attributes original) throws SAXException {
        flushText();
        OpenElement parent = openElements.element();
        OpenElement element = new OpenElement();
        element.xsltName = uri.equals(XSLT) ? local : "";
        String space = original.getValue("xml:space");
        element.preservesSpace =
                element.xsltName.equals("text") || (space == null ? parent.preservesSpace : space.equals("preserve"));
        AttributesImpl attributes = new AttributesImpl(original);
        int language = element.xsltName.equals("sort") ? attributes.getIndex("lang") : -1;
        if (language >= 0 && attributes.getValue(language).matches("\\w+")) {
            // ICU accepts a locale ID such as cs_CZ, but Saxon requires a language tag.
            attributes.setValue(language, attributes.getValue(language).replace('_', '-'));
        }
        if (openElements.size() == 1) {
            readVersion(attributes.getValue(element.xsltName.isEmpty() ? XSLT : "", "version"), parent);
        }
        openElements.push(element);
        if (parent.content == Content.UNCHANGED) {
            element.content = Content.UNCHANGED;
            boolean writesFile = element.xsltName.equals("result-document") && attributes.getValue("href") != null;
            emitStart(uri, writesFile ? Xslt1Names.WRITE_DOCUMENT : local, name, attributes);
        } else if (parent.content == Content.FALLBACKS && element.xsltName.equals("fallback")) {
            emitStart(uri, "if", name, createTest("true()"));
        } else if (parent.content != Content.FILTERED) {
            element.content = Content.NONE;
            if (parent.xsltName.equals("choose")) {
                addNote(name + " is ignored, because it follows xsl:otherwise or invalid content in xsl:choose");
            }
        } else if (isMisplaced(element.xsltName, parent)) {
            element.content = Content.NONE;
            skipContent(name, parent);
        } else if (isUnknown(element.xsltName, attributes) && !Xslt1Names.ROOTS.contains(parent.xsltName)) {
            element.content = Content.FALLBACKS;
            addNote(name + " is not an XSLT 1.0 instruction, so only its xsl:fallback runs, if it has one");
        } else {
            startRetainedElement(uri, local, name, attributes, parent);
        }
        if (element.content == Content.NONE) {
            newPrefixes.clear();
        }
    }

    private void readVersion(@Nullable String version, OpenElement document) {
        forwardsCompatible = version != null && !version.equals("1.0") && !version.equals("1.1");
        if (version != null && XPath1NumberConverter.parse(version) >= 2) {
            laterVersion = new StylesheetNote(getLocation(), version.strip());
            document.content = forcesVersion1 ? Content.FILTERED : Content.UNCHANGED;
        }
    }

    private boolean isMisplaced(String xsltName, OpenElement parent) {
        if (Xslt1Names.ROOTS.contains(parent.xsltName)) {
            return forwardsCompatible && !xsltName.isEmpty() && !Xslt1Names.DECLARATIONS.contains(xsltName);
        }
        Set<String> allowedChildren = ALLOWED_CHILDREN.get(parent.xsltName);
        return allowedChildren != null && !allowedChildren.contains(xsltName);
    }

    /** XSLT 1.1's {@code xsl:document} is known to libxslt. */
    private static boolean isUnknown(String xsltName, Attributes attributes) {
        return !xsltName.isEmpty()
                && Xslt1Names.getAllowedAttributes(xsltName) == null
                && !(xsltName.equals("document") && attributes.getValue("href") != null);
    }

    /** libxslt leaves an {@code xsl:choose} at its first invalid child. */
    private void skipContent(String description, OpenElement parent) {
        addNote(description + " is ignored, because XSLT 1.0 does not allow it in xsl:" + parent.xsltName);
        if (parent.hasWhen) {
            parent.content = Content.NONE;
        }
    }

    private void startRetainedElement(
            String uri, String local, String name, AttributesImpl attributes, OpenElement parent) throws SAXException {
        OpenElement element = openElements.element();
        if (element.xsltName.equals("otherwise") && parent.xsltName.equals("choose")) {
            requireWhen(parent, name);
            parent.content = Content.NONE;
        }
        parent.hasWhen |= element.xsltName.equals("when");
        if (isUnknown(element.xsltName, attributes)) {
            // No browser runs a 1.0 module with a later declaration, such as xsl:function.
            element.content = Content.UNCHANGED;
        }
        for (int i = attributes.getLength() - 1; i >= 0; i--) {
            if (attributes.getURI(i).equals(element.xsltName.isEmpty() ? XSLT : "")) {
                String value = repairValue(element.xsltName, attributes.getLocalName(i), attributes.getValue(i));
                if (value == null) {
                    addNote("the attribute " + attributes.getQName(i) + " of " + name + " is ignored");
                    attributes.removeAttribute(i);
                } else {
                    attributes.setValue(i, value);
                }
            }
        }
        emitStart(uri, local, name, attributes);
    }

    /** Returns null if the attribute is ignored. */
    private @Nullable String repairValue(String xsltName, String attribute, String value) {
        Set<String> allowedAttributes =
                xsltName.isEmpty() ? Xslt1Names.RESULT_ELEMENT_ATTRIBUTES : Xslt1Names.getAllowedAttributes(xsltName);
        if (allowedAttributes == null || xsltName.equals("output")) {
            return value;
        }
        return switch (allowedAttributes.contains(attribute) ? attribute : "") {
            case "" -> null;
            case "version" -> "1.0";
            case "priority" -> Double.isNaN(XPath1NumberConverter.parse(value)) ? null : value;
            case "level" -> value.matches("single|multiple|any") ? value : null;
            case "disable-output-escaping", "terminate" -> YES_OR_NO.contains(value) ? value : null;
            case "format" -> repairNumberFormat(value);
            case "elements" ->
                Stream.of(value.strip().split("\\s+")).filter(this::isNameTest).collect(Collectors.joining(" "));
            default -> value;
        };
    }

    /** libxslt formats with digits for any letters but a, A, i and I, and after a format without a token. */
    private static String repairNumberFormat(String format) {
        if (format.matches("\\{[^{}]+}")) {
            return COMPUTED_NUMBER_FORMAT.formatted(format.substring(1, format.length() - 1));
        }
        return format.contains("{") ? format : format.replaceAll(UNSUPPORTED_NUMBER_TOKEN, "$11");
    }

    private boolean isNameTest(String token) {
        boolean valid = token.matches("(?U)(?:[\\w.-]+:)?(?:\\*|[\\w.-]+)");
        if (!valid) {
            addNote("\"" + token + "\" is ignored, because it is not an element name");
        }
        return valid;
    }

    /** Saxon rejects an {@code xsl:choose} without {@code xsl:when} even if it is never evaluated. */
    private void requireWhen(OpenElement choose, String siblingName) throws SAXException {
        if (!choose.hasWhen) {
            choose.hasWhen = true;
            addNote("xsl:choose does not start with xsl:when");
            super.startElement(XSLT, "when", renameLocalPart(siblingName, "when"), createTest("false()"));
            super.endElement(XSLT, "when", renameLocalPart(siblingName, "when"));
        }
    }

    private void emitStart(String uri, String local, String originalName, Attributes attributes) throws SAXException {
        for (Map.Entry<String, String> binding : newPrefixes.entrySet()) {
            super.startPrefixMapping(binding.getKey(), binding.getValue());
        }
        newPrefixes.clear();
        openElements.element().emittedName = local;
        super.startElement(uri, local, renameLocalPart(originalName, local), attributes);
    }

    private static String renameLocalPart(String name, String local) {
        return name.substring(0, name.indexOf(':') + 1) + local;
    }

    private static Attributes createTest(String expression) {
        AttributesImpl attributes = new AttributesImpl();
        attributes.addAttribute("", "test", "test", "CDATA", expression);
        return attributes;
    }

    @Override
    public void endElement(String uri, String local, String name) throws SAXException {
        flushText();
        OpenElement element = openElements.pop();
        newPrefixes.clear();
        if (element.emittedName != null) {
            if (element.xsltName.equals("choose") && element.content == Content.FILTERED) {
                requireWhen(element, name);
            }
            super.endElement(uri, element.emittedName, renameLocalPart(name, element.emittedName));
        }
    }

    @Override
    public void characters(char[] text, int start, int length) {
        pendingText.append(text, start, length);
    }

    @Override
    public void processingInstruction(String target, String data) throws SAXException {
        flushText();
    }

    /** Saxon ignores the comments of a module, so its lexical handler is replaced. */
    @Override
    public void setProperty(String name, Object value) throws SAXNotRecognizedException, SAXNotSupportedException {
        super.setProperty(
                name,
                !(value instanceof LexicalHandler)
                        ? value
                        : new DefaultHandler2() {
                            @Override
                            public void comment(char[] text, int start, int length) throws SAXException {
                                flushText();
                            }
                        });
    }

    /** libxslt strips whitespace beside a comment or instruction, which Saxon would merge with the text on the other side. */
    private void flushText() throws SAXException {
        OpenElement parent = openElements.element();
        String text = pendingText.toString();
        pendingText.setLength(0);
        boolean isWhitespace = Whitespace.isAllWhite(StringView.of(text));
        if (parent.content == Content.FILTERED && ALLOWED_CHILDREN.containsKey(parent.xsltName)) {
            if (!isWhitespace) {
                skipContent("text", parent);
            }
        } else if (parent.content == Content.UNCHANGED
                || (parent.content == Content.FILTERED && (!isWhitespace || parent.preservesSpace))) {
            super.characters(text.toCharArray(), 0, text.length());
        }
    }

    private void addNote(String message) {
        notes.accept(new StylesheetNote(getLocation(), message));
    }

    private Location getLocation() {
        return new Loc(locator.getSystemId(), locator.getLineNumber(), locator.getColumnNumber());
    }
}
