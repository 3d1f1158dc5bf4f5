package dev.platen.xml.saxon.output;

import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.trans.XPathException;

/** Writes one result by one output method. Events that do not apply to the method are ignored. */
interface ResultWriter {

    /** The options are Saxon's {@code ReceiverOption}s. */
    void writeText(UnicodeString text, int options) throws XPathException;

    /** The writer may modify {@code tag}, and must not retain it. */
    default void startElement(StartTag tag) throws XPathException {}

    default void endElement() throws XPathException {}

    default void writeComment(UnicodeString text) throws XPathException {}

    default void writeProcessingInstruction(String target, UnicodeString data) throws XPathException {}

    default void finish() throws XPathException {}
}
