package dev.platen.xml.saxon.output;

import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.Whitespace;

/** The XML output method, without indentation. */
final class XmlWriter extends MarkupWriter {

    private final OutputFormat format;
    private boolean hasRoot;

    XmlWriter(OutputFormat format, OutputBuffer out) throws XPathException {
        super(out);
        this.format = format;
        if (format.hasXmlDeclaration()) {
            writeMarkup("<?xml version=\"1.0\" encoding=\"" + format.encoding() + '"'
                    + (format.standalone().isEmpty() ? "" : " standalone=\"" + format.standalone() + '"')
                    + "?>");
        }
    }

    @Override
    public void startElement(StartTag tag) throws XPathException {
        EncodedName name = EncodedName.of(tag.name);
        if (!hasRoot && !format.doctypeSystem().isEmpty()) {
            out.append('\n');
            writeDoctype(format, name.text);
        } else if (hasRoot && getDepth() == 0) {
            rejectIfWellFormedRequired("more than one top-level element");
        }
        hasRoot = true;
        writeStartTag(tag, name);
    }

    @Override
    void writeAttribute(StartTag tag, EncodedName element, int index) throws XPathException {
        CharacterEscaper escaper =
                (tag.attributeOptions[index] & UNESCAPED) == 0 ? getAttributeEscaper() : CharacterEscaper.NONE;
        writeAttribute(EncodedName.of(tag.attributeNames[index]), tag.attributeValues[index], escaper);
    }

    @Override
    CharacterEscaper getAttributeEscaper() {
        return CharacterEscaper.XML_ATTRIBUTE;
    }

    @Override
    public void endElement() throws XPathException {
        writeEndTag();
    }

    @Override
    public void writeText(UnicodeString text, int options) throws XPathException {
        if (getDepth() == 0 && !Whitespace.isAllWhite(text)) {
            rejectIfWellFormedRequired("text outside its root element");
        }
        writeCharacters(text, options, CharacterEscaper.XML_TEXT);
    }

    @Override
    public void writeProcessingInstruction(String target, UnicodeString data) throws XPathException {
        writeMarkup("<?" + target + (data.isEmpty() ? "" : " " + data) + "?>");
    }

    private void rejectIfWellFormedRequired(String violation) throws XPathException {
        if (!format.allowsFragment()
                && (!format.doctypeSystem().isEmpty() || !format.standalone().isEmpty())) {
            throw new XPathException(
                    "with standalone or doctype-system the result must be well-formed, but it has " + violation,
                    "SEPM0004");
        }
    }
}
