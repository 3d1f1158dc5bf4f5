package dev.platen.xml.saxon.output;

import java.util.Properties;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import javax.xml.transform.OutputKeys;
import net.sf.saxon.event.ProxyReceiver;
import net.sf.saxon.event.Receiver;
import net.sf.saxon.lib.SaxonOutputKeys;
import net.sf.saxon.om.AttributeInfo;
import net.sf.saxon.om.AttributeMap;
import net.sf.saxon.om.NamespaceBinding;
import net.sf.saxon.om.NamespaceMap;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.NodeName;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.serialize.charcode.CharacterSet;
import net.sf.saxon.serialize.charcode.XMLCharacterData;
import net.sf.saxon.str.StringView;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.SchemaType;
import org.jspecify.annotations.Nullable;

/**
 * Prevents markup injection through Saxon's serializer, which assumes that each character is valid in XML, and treats
 * U+0000 as a switch that disables escaping.
 */
final class TextSanitizingReceiver extends ProxyReceiver {

    private final Properties output;
    private final String method;
    private final IntPredicate isValidCharacter;
    private boolean isHtml;
    private int depth;

    /** Null outside a script or style element of HTML output. */
    private @Nullable RawTextEscaper rawText;

    private int rawTextElementDepth;

    TextSanitizingReceiver(Receiver serializer, Properties output) {
        super(serializer);
        this.output = output;
        this.method = output.getProperty(OutputKeys.METHOD, "xml");
        this.isHtml = method.equals("html");
        this.isValidCharacter = "1.1".equals(output.getProperty(OutputKeys.VERSION))
                ? XMLCharacterData::isValid11
                : XMLCharacterData::isValid10;
    }

    @Override
    public void startElement(
            NodeName name,
            SchemaType type,
            AttributeMap attributes,
            NamespaceMap namespaces,
            Location location,
            int options)
            throws XPathException {
        super.startElement(name, type, attributes.apply(this::sanitize), sanitize(namespaces), location, options);
        if (depth++ == 0 && output.getProperty(OutputKeys.METHOD) == null) {
            isHtml |= MethodDetectingWriter.isHtml(name);
        }
        if (isHtml && rawText == null && (name.hasURI(NamespaceUri.NULL) || name.hasURI(NamespaceUri.XHTML))) {
            HtmlElement element = EncodedName.of(name).html;
            if (HtmlElement.forName(element.localName()).isRawText()) {
                rawText = new RawTextEscaper(element.localName());
                rawTextElementDepth = depth;
            }
        }
    }

    @Override
    public void endElement() throws XPathException {
        if (depth-- == rawTextElementDepth) {
            rawText = null;
        }
        super.endElement();
    }

    @Override
    public void characters(UnicodeString text, Location location, int options) throws XPathException {
        UnicodeString sanitized = method.equals("text") ? escapeUnencodable(text) : sanitize(text);
        super.characters(rawText == null ? sanitized : rawText.escapeText(sanitized, options), location, options);
    }

    @Override
    public void comment(UnicodeString text, Location location, int options) throws XPathException {
        UnicodeString content = method.equals("xml") ? text : HtmlWriter.sanitizeComment(text);
        super.comment(escapeUnencodable(rawText == null ? content : rawText.escapeComment(content)), location, options);
    }

    private NamespaceMap sanitize(NamespaceMap namespaces) {
        NamespaceMap sanitized = namespaces;
        for (NamespaceBinding binding : namespaces) {
            UnicodeString uri = binding.getNamespaceUri().toUnicodeString();
            if (!isValid(uri)) {
                sanitized = sanitized.put(
                        binding.getPrefix(), NamespaceUri.of(sanitize(uri).toString()));
            }
        }
        return sanitized;
    }

    private AttributeInfo sanitize(AttributeInfo attribute) {
        UnicodeString value = StringView.of(attribute.getValue());
        return rawText == null && isValid(value)
                ? attribute
                : new AttributeInfo(
                        attribute.getNodeName(),
                        attribute.getType(),
                        rawText == null
                                ? sanitize(value).toString()
                                : rawText.escapeText(sanitize(value).toString()),
                        attribute.getLocation(),
                        attribute.getProperties());
    }

    private UnicodeString sanitize(UnicodeString text) {
        if (isValid(text)) {
            return text;
        }
        StringBuilder sanitized = new StringBuilder();
        text.toString().codePoints().filter(isValidCharacter).forEach(sanitized::appendCodePoint);
        return StringView.of(sanitized.toString());
    }

    /** The second half of a surrogate pair was tested with the first. */
    private boolean isValidCodePointAt(String text, int index) {
        return (index > 0 && Character.isSurrogatePair(text.charAt(index - 1), text.charAt(index)))
                || isValidCharacter.test(text.codePointAt(index));
    }

    private boolean isValid(UnicodeString text) {
        String characters = text.toString();
        for (int i = 0; i < characters.length(); i++) {
            char unit = characters.charAt(i);
            boolean isPrintableAscii = unit >= ' ' && unit <= '~';
            if (!isPrintableAscii && !isValidCodePointAt(characters, i)) {
                return false;
            }
        }
        return true;
    }

    /**
     * Writes a character that the encoding lacks as a character reference, like libxslt. Later versions report an
     * error.
     */
    private UnicodeString escapeUnencodable(UnicodeString text) throws XPathException {
        if (!"yes".equals(output.getProperty(SaxonOutputKeys.UNFAILING))) {
            return text;
        }
        CharacterSet encoding = getConfiguration().getCharacterSetFactory().getCharacterSet(output);
        return StringView.of(text.toString()
                .codePoints()
                .mapToObj(c -> encoding.inCharset(c) ? Character.toString(c) : "&#" + c + ";")
                .collect(Collectors.joining()));
    }
}
