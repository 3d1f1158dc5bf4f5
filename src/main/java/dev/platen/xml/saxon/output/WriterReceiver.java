package dev.platen.xml.saxon.output;

import net.sf.saxon.event.PipelineConfiguration;
import net.sf.saxon.event.ProxyReceiver;
import net.sf.saxon.event.Sink;
import net.sf.saxon.om.AttributeInfo;
import net.sf.saxon.om.AttributeMap;
import net.sf.saxon.om.NamespaceMap;
import net.sf.saxon.om.NodeName;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.SchemaType;

/** Forwards events to a {@link ResultWriter} after Saxon's namespace fixup. */
final class WriterReceiver extends ProxyReceiver {

    private final ResultWriter writer;
    private final StartTag tag = new StartTag();

    WriterReceiver(ResultWriter writer, PipelineConfiguration pipeline) {
        super(new Sink(pipeline));
        this.writer = writer;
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
        tag.reset(name, namespaces);
        for (AttributeInfo attribute : attributes) {
            tag.addAttribute(attribute.getNodeName(), attribute.getValue(), attribute.getProperties());
        }
        writer.startElement(tag);
    }

    @Override
    public void endElement() throws XPathException {
        writer.endElement();
    }

    @Override
    public void characters(UnicodeString text, Location location, int options) throws XPathException {
        writer.writeText(text, options);
    }

    @Override
    public void comment(UnicodeString text, Location location, int options) throws XPathException {
        writer.writeComment(text);
    }

    @Override
    public void processingInstruction(String target, UnicodeString data, Location location, int options)
            throws XPathException {
        writer.writeProcessingInstruction(target, data);
    }
}
