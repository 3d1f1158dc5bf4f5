package dev.platen.xml.saxon.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.saxon.event.ReceiverOption;
import net.sf.saxon.om.NamespaceMap;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.NoNamespaceName;
import net.sf.saxon.om.NodeName;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.trans.XPathException;
import org.jspecify.annotations.Nullable;

/** Writes the HTML that Chromium's XSLT passes to its HTML parser, including the line breaks, which can be visible. */
final class BrowserHtmlWriter extends MarkupWriter {

    private static final int NONE = -1;
    private static final int HEAD_DEPTH = 2;
    private static final NodeName META = new NoNamespaceName("meta");
    private static final NodeName CHARSET = new NoNamespaceName("charset");
    private static final HexFormat PERCENT_ENCODING =
            HexFormat.of().withPrefix("%").withUpperCase();
    private static final Pattern CHARSET_PARAMETER = Pattern.compile("(?i)charset\\s*=\\s*[\"']?([^\\s;\"']+)");

    /** The state of an open element, or of the document. Instances are reused. */
    private static final class Parent {
        BrowserHtmlName element = BrowserHtmlName.UNKNOWN;
        boolean allowsLineBreaks;
        boolean hasChild;
        boolean hasSeveralChildren;
        boolean endsWithText;
        boolean endsWithBlock;

        /** The offset of the line break before the first child, which is retracted if that is the only child. */
        int leadingBreak = NONE;
    }

    private final BrowserOutputFormat format;
    private final BrowserEncoding encoding;
    private final Consumer<String> differences;
    private final boolean indents;
    private final DiscardedRanges discarded = new DiscardedRanges();
    private final List<Parent> parents = new ArrayList<>(List.of(new Parent()));
    private Parent parent = parents.get(0);

    /** The number of open elements from a void element inwards. */
    private int voidDepth;

    private @Nullable RawTextEscaper rawText;
    private int rawTextDepth = NONE;

    /** libxml2 resumes escaping after the first end tag of an element that has children. */
    private boolean isRaw;

    private boolean inHtmlRoot;
    private boolean hasHead;
    private boolean inHead;
    private int insertedMetaStart = NONE;
    private int insertedMetaEnd = NONE;
    private boolean hasBreakAfterMeta;

    BrowserHtmlWriter(
            BrowserOutputFormat format, BrowserEncoding encoding, OutputBuffer out, Consumer<String> differences)
            throws XPathException {
        super(out);
        this.format = format;
        this.differences = differences;
        this.encoding = encoding;
        this.indents = !Boolean.FALSE.equals(format.indent());
        writeMarkup(format.formatHtmlDoctype());
    }

    @Override
    public void startElement(StartTag tag) throws XPathException {
        if (voidDepth > 0) {
            voidDepth++;
            return;
        }
        EncodedName name = EncodedName.of(tag.name);
        String localName = name.html.localName();
        startChild(false);
        if (getDepth() == 0) {
            inHtmlRoot = localName.equals("html");
        } else if (inHead && getDepth() == HEAD_DEPTH && localName.equals("meta") && replaceCharset(tag)) {
            retractInsertedMeta();
        }
        encoding.requireCharacters(name.text);
        writeStartTag(tag, name);
        closeStartTag();
        pushParent(tag.name.hasURI(NamespaceUri.NULL) ? name.browserHtml : BrowserHtmlName.UNKNOWN, tag.name);
        if (parent.element.isVoid()) {
            voidDepth = 1;
        } else if (parent.element.isRawText() && rawText == null) {
            rawText = new RawTextEscaper(localName);
            rawTextDepth = getDepth();
            isRaw = true;
        } else if (inHtmlRoot && !hasHead && getDepth() == HEAD_DEPTH && localName.equals("head")) {
            insertMeta(tag.namespaces);
        }
    }

    private void pushParent(BrowserHtmlName element, NodeName name) {
        if (getDepth() == parents.size()) {
            parents.add(new Parent());
        }
        parent = parents.get(getDepth());
        parent.element = element;
        // libxml2 recognizes p, pre and param by their first letter.
        parent.allowsLineBreaks = indents && name.getLocalPart().charAt(0) != 'p';
        parent.hasChild = false;
        parent.hasSeveralChildren = false;
        parent.endsWithText = false;
        parent.endsWithBlock = false;
        parent.leadingBreak = NONE;
    }

    private void startChild(boolean isText) throws XPathException {
        if (!isText && parent.allowsLineBreaks && (parent.hasChild ? parent.endsWithBlock : parent.element.isBlock())) {
            if (!parent.hasChild) {
                parent.leadingBreak = out.getSize();
            }
            hasBreakAfterMeta |= out.getSize() == insertedMetaEnd;
            out.append('\n');
        }
        parent.hasSeveralChildren = parent.hasChild;
        parent.hasChild = true;
        parent.endsWithText = isText;
        parent.endsWithBlock = false;
    }

    private void insertMeta(NamespaceMap namespaces) throws XPathException {
        StartTag meta = new StartTag();
        meta.reset(META, namespaces);
        meta.addAttribute(CHARSET, format.encoding(), ReceiverOption.NONE);
        insertedMetaStart = out.getSize();
        startElement(meta);
        endElement();
        insertedMetaEnd = out.getSize();
        hasHead = true;
        inHead = true;
    }

    /** Called in the head, once its own {@code meta} is counted as a child. */
    private void retractInsertedMeta() {
        if (insertedMetaStart == NONE) {
            return;
        }
        boolean isFirstChild = out.getSize() == insertedMetaEnd + (hasBreakAfterMeta ? 1 : 0);
        boolean retainsBreak = hasBreakAfterMeta && parent.element.isBlock();
        discarded.add(insertedMetaStart, insertedMetaEnd + (hasBreakAfterMeta && !retainsBreak ? 1 : 0));
        parent.leadingBreak = retainsBreak ? insertedMetaEnd : NONE;
        parent.hasSeveralChildren = !isFirstChild;
        insertedMetaStart = NONE;
    }

    /** Sets the encoding that {@code meta} declares to that of the result. Returns false if it declares none. */
    private boolean replaceCharset(StartTag meta) {
        int charset = meta.findAttribute("charset");
        if (charset >= 0) {
            meta.attributeValues[charset] = format.encoding();
            return true;
        }
        int content = meta.findAttribute("content");
        if (content < 0 || !meta.isContentTypeMeta()) {
            return false;
        }
        String value = meta.attributeValues[content];
        Matcher parameter = CHARSET_PARAMETER.matcher(value);
        if (!parameter.find()) {
            return false;
        }
        meta.attributeValues[content] =
                value.substring(0, parameter.start(1)) + format.encoding() + value.substring(parameter.end(1));
        return true;
    }

    @Override
    void writeAttribute(StartTag tag, EncodedName element, int index) throws XPathException {
        NodeName attribute = tag.attributeNames[index];
        EncodedName name = EncodedName.of(attribute);
        String value = name.browserHtml.isBooleanAttribute() ? "" : tag.attributeValues[index];
        encoding.requireCharacters(name.text);
        switch (name.html.localName()) {
            case "href", "src", "action" -> value = escapeUri(tag.name, attribute, value);
            case "name" -> value = element.html.localName().equals("a") ? escapeUri(tag.name, attribute, value) : value;
            default -> {}
        }
        if (rawText != null) {
            encoding.requireCharacters(value);
        }
        writeAttribute(name, value, getAttributeEscaper());
    }

    /** Percent-encodes spaces, control characters and non-ASCII characters, except for leading whitespace. */
    private static String escapeUri(NodeName element, NodeName attribute, String uri) {
        int index = 0;
        while (index < uri.length() && uri.charAt(index) <= ' ') {
            index++;
        }
        while (index < uri.length() && isUriCharacter(uri.charAt(index))) {
            index++;
        }
        if (index == uri.length() || !element.hasURI(NamespaceUri.NULL) || !attribute.hasURI(NamespaceUri.NULL)) {
            return uri;
        }
        StringBuilder escaped = new StringBuilder().append(uri, 0, index);
        byte[] bytes = uri.substring(index).getBytes(UTF_8);
        for (int i = 0; i < bytes.length; i++) {
            if (isUriCharacter(bytes[i])) {
                escaped.append((char) bytes[i]);
            } else {
                PERCENT_ENCODING.formatHex(escaped, bytes, i, i + 1);
            }
        }
        return escaped.toString();
    }

    private static boolean isUriCharacter(int c) {
        return c > ' ' && c <= '~';
    }

    @Override
    CharacterEscaper getAttributeEscaper() {
        return CharacterEscaper.BROWSER_HTML_ATTRIBUTE;
    }

    @Override
    public void endElement() throws XPathException {
        if (voidDepth > 0 && --voidDepth > 0) {
            return;
        }
        Parent ended = parent;
        if (!ended.hasSeveralChildren && ended.leadingBreak != NONE) {
            discarded.add(ended.leadingBreak, ended.leadingBreak + 1);
        } else if (ended.hasSeveralChildren
                && !ended.endsWithText
                && ended.allowsLineBreaks
                && ended.element.isBlock()) {
            out.append('\n');
        }
        isRaw &= !ended.hasChild && getDepth() != rawTextDepth;
        if (getDepth() == rawTextDepth) {
            rawText = null;
            rawTextDepth = NONE;
        }
        inHead &= getDepth() != HEAD_DEPTH;
        if (ended.element.isVoid()) {
            omitEndTag();
        } else {
            writeEndTag();
        }
        parent = parents.get(getDepth());
        parent.endsWithBlock = ended.element.isBlock();
    }

    @Override
    public void writeText(UnicodeString text, int options) throws XPathException {
        if (voidDepth > 0 || text.isEmpty()) {
            return;
        }
        startChild(true);
        if (rawText != null || ReceiverOption.contains(options, ReceiverOption.DISABLE_ESCAPING)) {
            encoding.requireCharacters(text);
        }
        if (rawText != null && isRaw) {
            UnicodeString escaped = rawText.escapeText(text, options);
            if (escaped.length() != text.length()) {
                differences.accept("a tag in the text of a script, style or other raw text element is escaped, whereas"
                        + " in Chromium it changes where the element ends");
            }
            writeCharacters(escaped, options, CharacterEscaper.NONE);
        } else {
            writeCharacters(text, options, CharacterEscaper.BROWSER_HTML_TEXT);
        }
    }

    @Override
    public void writeComment(UnicodeString text) throws XPathException {
        if (voidDepth > 0) {
            return;
        }
        startChild(false);
        if (!text.isEmpty()) {
            encoding.requireCharacters(text);
            UnicodeString content = HtmlWriter.sanitizeComment(text);
            super.writeComment(rawText == null ? content : rawText.escapeComment(content));
        }
    }

    @Override
    public void writeProcessingInstruction(String target, UnicodeString data) throws XPathException {
        if (voidDepth == 0) {
            startChild(false);
            String markup = "<?" + target + (data.isEmpty() ? "" : " " + data) + ">";
            encoding.requireCharacters(markup);
            writeMarkup(markup);
        }
    }

    @Override
    public void finish() throws XPathException {
        discarded.removeFrom(out);
        encoding.transcode(out, false);
    }
}
