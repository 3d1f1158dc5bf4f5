package dev.platen.xml.saxon.output;

import java.util.ArrayList;
import java.util.List;
import net.sf.saxon.event.Receiver;
import net.sf.saxon.event.ReceiverOption;
import net.sf.saxon.expr.parser.Loc;
import net.sf.saxon.om.AttributeInfo;
import net.sf.saxon.om.SequenceTool;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.BuiltInAtomicType;
import net.sf.saxon.type.Untyped;

/** Delegates to Saxon's serializer, if the root element selects a method that this package does not support. */
record SaxonWriter(Receiver serializer) implements ResultWriter {

    @Override
    public void startElement(StartTag tag) throws XPathException {
        List<AttributeInfo> attributes = new ArrayList<>();
        for (int i = 0; i < tag.attributeCount; i++) {
            attributes.add(new AttributeInfo(
                    tag.attributeNames[i],
                    BuiltInAtomicType.UNTYPED_ATOMIC,
                    tag.attributeValues[i],
                    Loc.NONE,
                    tag.attributeOptions[i]));
        }
        serializer.startElement(
                tag.name,
                Untyped.INSTANCE,
                SequenceTool.attributeMapFromList(attributes),
                tag.namespaces,
                Loc.NONE,
                ReceiverOption.NONE);
    }

    @Override
    public void endElement() throws XPathException {
        serializer.endElement();
    }

    @Override
    public void writeText(UnicodeString text, int options) throws XPathException {
        serializer.characters(text, Loc.NONE, options);
    }

    @Override
    public void writeComment(UnicodeString text) throws XPathException {
        serializer.comment(text, Loc.NONE, ReceiverOption.NONE);
    }

    @Override
    public void writeProcessingInstruction(String target, UnicodeString data) throws XPathException {
        serializer.processingInstruction(target, data, Loc.NONE, ReceiverOption.NONE);
    }

    @Override
    public void finish() throws XPathException {
        serializer.close();
    }
}
