package dev.platen.xml.saxon;

import net.sf.saxon.event.ContentHandlerProxy;
import net.sf.saxon.om.AttributeMap;
import net.sf.saxon.om.NamespaceMap;
import net.sf.saxon.om.NodeName;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.SchemaType;
import org.xml.sax.ContentHandler;
import org.xml.sax.Locator;
import org.xml.sax.helpers.LocatorImpl;
import org.xml.sax.helpers.XMLFilterImpl;

/** Converts a result to SAX events, whose {@link Locator} is the instruction that produced the current node. */
final class LocatingSaxReceiver extends ContentHandlerProxy {

    private final LocatorImpl locator;

    LocatingSaxReceiver(ContentHandler handler) {
        this(handler, new LocatorImpl());
    }

    private LocatingSaxReceiver(ContentHandler handler, LocatorImpl locator) {
        super(replaceLocator(handler, locator));
        this.locator = locator;
    }

    private static ContentHandler replaceLocator(ContentHandler handler, Locator locator) {
        XMLFilterImpl filter = new XMLFilterImpl() {
            @Override
            public void setDocumentLocator(Locator saxonLocator) {
                super.setDocumentLocator(locator);
            }
        };
        filter.setContentHandler(handler);
        return filter;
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
        updateLocator(location);
        super.startElement(name, type, attributes, namespaces, location, options);
    }

    @Override
    public void characters(UnicodeString text, Location location, int options) throws XPathException {
        updateLocator(location);
        super.characters(text, location, options);
    }

    /** A node without a location keeps that of the previous node. */
    private void updateLocator(Location location) {
        if (location.getLineNumber() > 0) {
            locator.setSystemId(location.getSystemId());
            locator.setLineNumber(location.getLineNumber());
            locator.setColumnNumber(location.getColumnNumber());
        }
    }
}
