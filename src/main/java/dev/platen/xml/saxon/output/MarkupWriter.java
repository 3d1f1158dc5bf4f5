package dev.platen.xml.saxon.output;

import java.util.Arrays;
import net.sf.saxon.event.ReceiverOption;
import net.sf.saxon.om.NamespaceBinding;
import net.sf.saxon.om.NamespaceMap;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.str.WhitespaceString;
import net.sf.saxon.trans.XPathException;

/** What the XML and HTML methods have in common: tags, namespace declarations, comments and doctypes. */
abstract class MarkupWriter implements ResultWriter {

    static final int UNESCAPED = ReceiverOption.DISABLE_ESCAPING | ReceiverOption.NO_SPECIAL_CHARS;

    final OutputBuffer out;

    private EncodedName[] openElements = new EncodedName[16];
    private NamespaceMap[] scopes = new NamespaceMap[16];
    private int depth;
    private boolean inStartTag;

    MarkupWriter(OutputBuffer out) {
        this.out = out;
    }

    /** Writes one of the tag's attributes. */
    abstract void writeAttribute(StartTag tag, EncodedName element, int index) throws XPathException;

    abstract CharacterEscaper getAttributeEscaper();

    final int getDepth() {
        return depth;
    }

    final EncodedName getCurrentElement() {
        return openElements[depth - 1];
    }

    /** Leaves the tag unclosed, because the element may be empty. */
    final void writeStartTag(StartTag tag, EncodedName name) throws XPathException {
        closeStartTag();
        out.append(name.startTag);
        NamespaceMap outer = depth == 0 ? NamespaceMap.emptyMap() : scopes[depth - 1];
        if (!tag.namespaces.equals(outer)) {
            declareNamespaces(tag.namespaces, outer);
        }
        for (int i = 0; i < tag.attributeCount; i++) {
            writeAttribute(tag, name, i);
        }
        if (depth == scopes.length) {
            openElements = Arrays.copyOf(openElements, 2 * depth);
            scopes = Arrays.copyOf(scopes, 2 * depth);
        }
        openElements[depth] = name;
        scopes[depth++] = tag.namespaces;
        inStartTag = true;
    }

    private void declareNamespaces(NamespaceMap inner, NamespaceMap outer) throws XPathException {
        if (inner.getDefaultNamespace().isEmpty()
                && !outer.getDefaultNamespace().isEmpty()) {
            writeAttribute(EncodedName.of("xmlns"), "", CharacterEscaper.NONE);
        }
        for (NamespaceBinding binding : inner) {
            String prefix = binding.getPrefix();
            NamespaceUri uri = binding.getNamespaceUri();
            if (!uri.equals(outer.getNamespaceUri(prefix))) {
                EncodedName name = EncodedName.of(prefix.isEmpty() ? "xmlns" : "xmlns:" + prefix);
                writeAttribute(name, uri.toString(), getAttributeEscaper());
            }
        }
    }

    final void writeAttribute(EncodedName name, String value, CharacterEscaper escaper) throws XPathException {
        out.append(name.attribute);
        escaper.write(value, out);
        out.append('"');
    }

    final void closeStartTag() throws XPathException {
        if (inStartTag) {
            inStartTag = false;
            out.append('>');
        }
    }

    /** Ends the innermost element as XML does. */
    final void writeEndTag() throws XPathException {
        depth--;
        if (inStartTag) {
            out.append('/');
            closeStartTag();
        } else {
            out.append(openElements[depth].endTag);
        }
    }

    final void omitEndTag() {
        depth--;
    }

    final void writeCharacters(UnicodeString text, int options, CharacterEscaper escaper) throws XPathException {
        closeStartTag();
        boolean unescaped = (options & UNESCAPED) != 0 || text instanceof WhitespaceString;
        (unescaped ? CharacterEscaper.NONE : escaper).write(text, out);
    }

    final void writeMarkup(String markup) throws XPathException {
        closeStartTag();
        CharacterEscaper.NONE.write(markup, out);
    }

    @Override
    public void writeComment(UnicodeString text) throws XPathException {
        writeMarkup("<!--" + text + "-->");
    }

    /** For a format that has a system or a public identifier. */
    final void writeDoctype(OutputFormat format, String root) throws XPathException {
        String system = format.doctypeSystem();
        String quote = system.contains("\"") ? "'" : "\"";
        writeMarkup("<!DOCTYPE " + root
                + (format.doctypePublic().isEmpty() ? "\n  SYSTEM" : "\n  PUBLIC \"" + format.doctypePublic() + '"')
                + (system.isEmpty() ? "" : " " + quote + system + quote)
                + ">\n");
    }
}
