package dev.platen.xml.saxon.output;

import dev.platen.xml.XmlStylesheetPiParser;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import net.sf.saxon.event.ReceiverOption;
import net.sf.saxon.om.FingerprintedQName;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.NoNamespaceName;
import net.sf.saxon.om.NodeName;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.trans.XPathException;

/** Writes XML from which a browser builds the DOM that Chromium's XSLT builds from an XML result. */
final class BrowserXmlWriter extends MarkupWriter {

    private static final int NONE = -1;
    private static final int MAX_INDENT_DEPTH = 30;
    private static final NodeName ID = new NoNamespaceName("id");
    private static final NodeName LANG = new NoNamespaceName("lang");
    private static final NodeName XML_LANG = new FingerprintedQName("xml", NamespaceUri.XML, "lang");
    private static final Set<String> ELEMENTS_WITH_NAME_AS_ID =
            HtmlElement.splitNames("a p div img map applet form frame iframe");
    private static final Set<NamespaceUri> RENDERED_NAMESPACES =
            Set.of(NamespaceUri.XHTML, NamespaceUri.SVG, NamespaceUri.MATHML);

    /** Chromium displays a response without style information as a source tree, but never an XSLT result. */
    private static final String EMPTY_CSS = "<?xml-stylesheet type=\"text/css\" href=\"data:text/css,\"?>";

    private record OpenElement(int offset, boolean isCdata, boolean needsEndTag) {}

    private final BrowserOutputFormat format;
    private final BrowserEncoding encoding;
    private final boolean indents;
    private final boolean isXhtml1;
    private final Deque<OpenElement> openElements = new ArrayDeque<>();
    private final DiscardedRanges indentation = new DiscardedRanges();
    private final DiscardedRanges discarded = new DiscardedRanges();

    /** The depth of the outermost open element that has text, in which nothing is indented. */
    private int mixedContentDepth = Integer.MAX_VALUE;

    private boolean isEmptyElement;
    private boolean hasRoot;
    private boolean hasStyle;
    private final StringBuilder cdataText = new StringBuilder();
    private int insertedMetaStart = NONE;
    private int insertedMetaEnd;
    private int headDepth = NONE;

    BrowserXmlWriter(BrowserOutputFormat format, boolean isXhtml1, BrowserEncoding encoding, OutputBuffer out) {
        super(out);
        this.format = format;
        this.encoding = encoding;
        this.indents = Boolean.TRUE.equals(format.indent());
        this.isXhtml1 = isXhtml1;
    }

    @Override
    public void startElement(StartTag tag) throws XPathException {
        EncodedName name = EncodedName.of(tag.name);
        if (!hasRoot && format.doctype() != null) {
            writeMarkup(format.doctype().toXmlMarkup(name.text));
        }
        hasRoot = true;
        startChild();
        boolean isHead = isXhtml1
                && getDepth() == 1
                && name.text.equals("head")
                && getCurrentElement().text.equals("html");
        boolean lacksNamespace = isXhtml1 && name.text.equals("html") && tag.namespaces.isEmpty();
        if (isXhtml1) {
            addXhtml1Attributes(tag);
        }
        if (getDepth() == headDepth
                && insertedMetaStart != NONE
                && name.text.equals("meta")
                && tag.isContentTypeMeta()) {
            discarded.add(insertedMetaStart, insertedMetaEnd);
            insertedMetaStart = NONE;
        }
        encoding.requireCharacters(name.text);
        writeStartTag(tag, name);
        if (lacksNamespace) {
            writeAttribute(EncodedName.of("xmlns"), NamespaceUri.XHTML.toString(), CharacterEscaper.NONE);
        }
        NamespaceUri namespace = tag.name.getNamespaceUri();
        hasStyle = hasStyle || lacksNamespace || RENDERED_NAMESPACES.contains(namespace);
        // With these end tags, an exported page also parses as HTML.
        boolean needsEndTag = (isXhtml1 || namespace.equals(NamespaceUri.XHTML)) && !name.html.isVoid();
        boolean isCdata =
                !format.cdataElements().isEmpty() && format.cdataElements().contains(tag.name.getStructuredQName());
        openElements.push(new OpenElement(out.getSize(), isCdata, needsEndTag));
        isEmptyElement = true;
        if (isHead) {
            insertMeta();
        }
    }

    private static void addXhtml1Attributes(StartTag tag) {
        if (ELEMENTS_WITH_NAME_AS_ID.contains(tag.name.getLocalPart())) {
            copyAttribute(tag, "name", ID);
        }
        copyAttribute(tag, "lang", XML_LANG);
        copyAttribute(tag, "xml:lang", LANG);
    }

    private static void copyAttribute(StartTag tag, String sourceName, NodeName target) {
        int source = tag.findAttribute(sourceName);
        if (source >= 0 && tag.findAttribute(target.getDisplayName()) < 0) {
            tag.addAttribute(target, tag.attributeValues[source], ReceiverOption.NONE);
        }
    }

    private void insertMeta() throws XPathException {
        closeStartTag();
        headDepth = getDepth();
        insertedMetaStart = out.getSize();
        writeMarkup((isIndenting() ? "\n    " : "") + "<meta http-equiv=\"Content-Type\" content=\"text/html; charset="
                + format.encoding() + "\" />");
        insertedMetaEnd = out.getSize();
        isEmptyElement = false;
    }

    private void startChild() throws XPathException {
        flushCdata();
        isEmptyElement = false;
        if (getDepth() > 0) {
            writeIndentation(getDepth());
        }
    }

    private boolean isIndenting() {
        return indents && getDepth() < mixedContentDepth;
    }

    private void writeIndentation(int depth) throws XPathException {
        if (isIndenting()) {
            closeStartTag();
            int start = out.getSize();
            out.append('\n');
            for (int i = 2 * Math.min(depth, MAX_INDENT_DEPTH); i > 0; i--) {
                out.append(' ');
            }
            indentation.add(start, out.getSize());
        }
    }

    @Override
    void writeAttribute(StartTag tag, EncodedName element, int index) throws XPathException {
        EncodedName name = EncodedName.of(tag.attributeNames[index]);
        encoding.requireCharacters(name.text);
        String value = tag.attributeValues[index];
        boolean isMinimized = isXhtml1 && value.isEmpty() && name.browserHtml.isBooleanAttribute();
        writeAttribute(name, isMinimized ? name.text : value, getAttributeEscaper());
    }

    @Override
    CharacterEscaper getAttributeEscaper() {
        return CharacterEscaper.XML_ATTRIBUTE;
    }

    @Override
    public void endElement() throws XPathException {
        flushCdata();
        if (!isEmptyElement) {
            writeIndentation(getDepth() - 1);
        }
        if (openElements.pop().needsEndTag()) {
            closeStartTag();
        }
        if (getDepth() == mixedContentDepth) {
            mixedContentDepth = Integer.MAX_VALUE;
        }
        if (getDepth() == headDepth) {
            headDepth = NONE;
        }
        isEmptyElement = false;
        writeEndTag();
    }

    @Override
    public void writeText(UnicodeString text, int options) throws XPathException {
        if (text.isEmpty()) {
            return;
        }
        isEmptyElement = false;
        OpenElement parent = openElements.peek();
        if (parent != null && isIndenting()) {
            mixedContentDepth = getDepth();
            indentation.moveTail(parent.offset(), discarded);
        }
        if (parent != null && parent.isCdata()) {
            cdataText.append(text);
            out.ensureCapacity(cdataText.length());
            return;
        }
        if (ReceiverOption.contains(options, ReceiverOption.DISABLE_ESCAPING)) {
            encoding.requireCharacters(text);
        }
        writeCharacters(text, options, CharacterEscaper.XML_TEXT);
    }

    private void flushCdata() throws XPathException {
        if (!cdataText.isEmpty()) {
            encoding.requireCharacters(cdataText);
            writeMarkup("<![CDATA[" + cdataText.toString().replace("]]>", "]]]]><![CDATA[>") + "]]>");
            cdataText.setLength(0);
        }
    }

    @Override
    public void writeComment(UnicodeString text) throws XPathException {
        startChild();
        if (!text.isEmpty()) {
            encoding.requireCharacters(text);
            super.writeComment(text);
        }
    }

    @Override
    public void writeProcessingInstruction(String target, UnicodeString data) throws XPathException {
        if (getDepth() == 0 && target.equals("xml-stylesheet")) {
            // Chromium does not transform a result again, but it would transform the response.
            if (XmlStylesheetPiParser.parseHref(target, data.toString()) != null) {
                return;
            }
            hasStyle = true;
        }
        startChild();
        String markup = "<?" + target + (data.isEmpty() ? "" : " " + data) + "?>";
        encoding.requireCharacters(markup);
        writeMarkup(markup);
    }

    @Override
    public void finish() throws XPathException {
        if (hasRoot && !hasStyle) {
            writeMarkup(EMPTY_CSS);
        }
        discarded.removeFrom(out);
        encoding.transcode(out, true);
    }
}
