package dev.platen.xml.saxon.output;

import java.util.BitSet;
import net.sf.saxon.event.PipelineConfiguration;
import net.sf.saxon.event.ReceiverOption;
import net.sf.saxon.event.Sink;
import net.sf.saxon.om.FingerprintedQName;
import net.sf.saxon.om.NamespaceBinding;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.NodeName;
import net.sf.saxon.serialize.HTMLURIEscaper;
import net.sf.saxon.str.StringView;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.trans.XPathException;
import org.jspecify.annotations.Nullable;

/** The HTML output method, versions 4 and 5. */
final class HtmlWriter extends MarkupWriter {

    private final OutputFormat format;
    private final PipelineConfiguration pipeline;
    private final ContentTypeMetaInserter metaInserter;
    private final HtmlIndenter indenter = new HtmlIndenter(this);

    /** Indexed by depth: the open foreign elements, which are closed as in XML. */
    private final BitSet foreign = new BitSet();

    private boolean hasRoot;

    /** The nesting depth within a script or style element, or 0. */
    private int rawTextDepth;

    /** Null outside a script or style element. */
    private @Nullable RawTextEscaper rawText;

    HtmlWriter(OutputFormat format, OutputBuffer out, PipelineConfiguration pipeline) {
        super(out);
        this.format = format;
        this.pipeline = pipeline;
        this.metaInserter = new ContentTypeMetaInserter(format);
    }

    @Override
    public void startElement(StartTag tag) throws XPathException {
        EncodedName name = EncodedName.of(tag.name);
        if (metaInserter.shouldReplace(tag, name, getDepth())) {
            return;
        }
        writeElementStart(tag, name);
        if (metaInserter.shouldInsert(name, getDepth())) {
            metaInserter.populateTag(tag);
            writeElementStart(tag, EncodedName.of(tag.name));
            endElement();
        }
    }

    private void writeElementStart(StartTag tag, EncodedName originalName) throws XPathException {
        boolean losesPrefix = format.isHtml5() && !tag.namespaces.isEmpty();
        if (losesPrefix) {
            dropHtml5Prefixes(tag);
        }
        EncodedName name = losesPrefix ? EncodedName.of(tag.name) : originalName;
        if (!hasRoot) {
            hasRoot = true;
            writeDoctypeForRoot(tag.name);
        }
        if (format.indents()) {
            indenter.beforeStart(name.html);
        }
        boolean isForeign = !tag.namespaces.isEmpty() && !isHtml(tag.name.getNamespaceUri());
        if (isForeign) {
            foreign.set(getDepth() + 1);
        }
        writeStartTag(tag, name);
        if (!isForeign && name.html.isRawText()) {
            rawTextDepth = 1;
            rawText = new RawTextEscaper(name.html.localName());
        } else if (rawTextDepth > 0) {
            rawTextDepth++;
        }
    }

    private void writeDoctypeForRoot(NodeName root) throws XPathException {
        if (!format.doctypeSystem().isEmpty() || !format.doctypePublic().isEmpty()) {
            writeDoctype(format, "html");
        } else if (format.isHtml5()
                && !format.omitsDefaultDoctype()
                && root.getLocalPart().equalsIgnoreCase("html")) {
            writeMarkup(format.indents() ? "<!DOCTYPE HTML>\n" : "<!DOCTYPE HTML>");
        }
    }

    private boolean isHtml(NamespaceUri uri) {
        return uri.isEmpty() || (format.isHtml5() && uri.equals(NamespaceUri.XHTML));
    }

    /** An HTML parser recognizes XHTML, SVG and MathML elements only without a prefix. */
    private static void dropHtml5Prefixes(StartTag tag) {
        for (NamespaceBinding binding : tag.namespaces) {
            if (isHtml5Namespace(binding.getNamespaceUri())) {
                tag.namespaces = tag.namespaces.remove(binding.getPrefix());
            }
        }
        NamespaceUri uri = tag.name.getNamespaceUri();
        if (isHtml5Namespace(uri)) {
            tag.name = new FingerprintedQName("", uri, tag.name.getLocalPart());
            tag.namespaces = tag.namespaces.put("", uri);
        }
        for (int i = 0; i < tag.attributeCount; i++) {
            NodeName attribute = tag.attributeNames[i];
            if (isHtml5Namespace(attribute.getNamespaceUri())) {
                tag.namespaces = tag.namespaces.put(attribute.getPrefix(), attribute.getNamespaceUri());
            }
        }
    }

    private static boolean isHtml5Namespace(NamespaceUri uri) {
        return uri.equals(NamespaceUri.XHTML) || uri.equals(NamespaceUri.SVG) || uri.equals(NamespaceUri.MATHML);
    }

    @Override
    void writeAttribute(StartTag tag, EncodedName element, int index) throws XPathException {
        EncodedName name = EncodedName.of(tag.attributeNames[index]);
        String value = tag.attributeValues[index];
        if (value.equalsIgnoreCase(name.text)
                && !foreign.get(getDepth() + 1)
                && element.html.hasBooleanAttribute(name.text)) {
            writeMarkup(" " + name.text);
            return;
        }
        int options = tag.attributeOptions[index];
        CharacterEscaper escaper = (options & UNESCAPED) == 0 ? getAttributeEscaper() : CharacterEscaper.NONE;
        if (!isPrintableAscii(value)) {
            if (format.escapesUris()
                    && !ReceiverOption.contains(options, ReceiverOption.DISABLE_ESCAPING)
                    && new HTMLURIEscaper(new Sink(pipeline))
                            .isUrlAttribute(tag.originalName, tag.attributeNames[index])) {
                value = HTMLURIEscaper.escapeURL(value, true, pipeline.getConfiguration());
            } else if (!format.isHtml5() && escaper != CharacterEscaper.NONE) {
                rejectControlCharacters(value);
            }
        }
        writeAttribute(name, rawText == null ? value : rawText.escapeText(value), escaper);
    }

    private static boolean isPrintableAscii(String value) {
        for (int i = 0; i < value.length(); i++) {
            if (value.charAt(i) < ' ' || value.charAt(i) > '~') {
                return false;
            }
        }
        return true;
    }

    private static void rejectControlCharacters(String text) throws XPathException {
        for (int i = 0; i < text.length(); i++) {
            int c = text.charAt(i);
            if (c >= 0x80 && c < 0xA0) {
                throw new XPathException("HTML 4 does not allow the control character with code " + c, "SERE0014");
            }
        }
    }

    @Override
    CharacterEscaper getAttributeEscaper() {
        return rawTextDepth > 0 ? CharacterEscaper.NONE : CharacterEscaper.HTML_ATTRIBUTE;
    }

    @Override
    public void endElement() throws XPathException {
        if (metaInserter.endsReplaced(getDepth())) {
            return;
        }
        HtmlElement element = getCurrentElement().html;
        if (format.indents()) {
            indenter.beforeEnd(element);
        }
        if (rawTextDepth > 0) {
            rawTextDepth--;
            rawText = rawTextDepth == 0 ? null : rawText;
        }
        if (foreign.get(getDepth())) {
            foreign.clear(getDepth());
            writeEndTag();
            return;
        }
        closeStartTag();
        if (element.isVoid()) {
            omitEndTag();
        } else {
            writeEndTag();
        }
    }

    @Override
    public void writeText(UnicodeString text, int options) throws XPathException {
        if (format.indents()) {
            indenter.writeWrapped(text, options);
        } else {
            writeUnwrappedText(text, options);
        }
    }

    void writeUnwrappedText(UnicodeString text, int options) throws XPathException {
        if (!format.isHtml5() && rawTextDepth == 0 && (options & UNESCAPED) == 0) {
            rejectControlCharacters(text.toString());
        }
        if (rawText == null) {
            writeCharacters(text, options, CharacterEscaper.HTML_TEXT);
        } else {
            writeCharacters(rawText.escapeText(text, options), options, CharacterEscaper.NONE);
        }
    }

    @Override
    public void writeComment(UnicodeString text) throws XPathException {
        if (format.indents()) {
            indenter.beforeComment();
        }
        super.writeComment(rawText == null ? sanitizeComment(text) : rawText.escapeComment(sanitizeComment(text)));
    }

    /** A browser ends a comment immediately if it starts with "&gt;" or "-&gt;". */
    static UnicodeString sanitizeComment(UnicodeString text) {
        String content = text.toString();
        return content.startsWith(">") || content.startsWith("->") ? StringView.of(" " + content) : text;
    }

    @Override
    public void writeProcessingInstruction(String target, UnicodeString data) throws XPathException {
        if (data.indexOf('>') >= 0) {
            throw new XPathException("a processing instruction in HTML cannot contain \">\"", "SERE0015");
        }
        if (format.indents()) {
            indenter.beforeComment();
        }
        writeMarkup("<?" + target + " " + data + ">");
    }
}
