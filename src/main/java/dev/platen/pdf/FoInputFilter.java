package dev.platen.pdf;

import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.ContentHandler;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.XMLFilterImpl;

/** Passes XSL-FO events to FOP, and converts each of its exceptions to a located failure of the job. */
final class FoInputFilter extends XMLFilterImpl {

    @FunctionalInterface
    private interface SaxCall {
        void run() throws SAXException;
    }

    private final PdfJob job;
    private @Nullable Locator locator;

    FoInputFilter(ContentHandler fop, PdfJob job) {
        this.job = job;
        setContentHandler(fop);
    }

    @Override
    public void setDocumentLocator(Locator documentLocator) {
        locator = documentLocator;
        super.setDocumentLocator(documentLocator);
    }

    @Override
    public void startDocument() {
        forwardEvent(super::startDocument);
    }

    @Override
    public void startElement(String uri, String localName, String name, Attributes attributes) {
        forwardEvent(() -> super.startElement(uri, localName, name, attributes));
    }

    @Override
    public void characters(char[] text, int start, int length) {
        forwardEvent(() -> super.characters(text, start, length));
    }

    /** The end of an {@code fo:page-sequence} runs its layout. */
    @Override
    public void endElement(String uri, String localName, String name) {
        forwardEvent(() -> super.endElement(uri, localName, name));
    }

    @Override
    public void endDocument() {
        forwardEvent(super::endDocument);
    }

    private void forwardEvent(SaxCall call) {
        job.setLocation(locator);
        job.checkCancelled();
        try {
            call.run();
        } catch (SAXException | RuntimeException e) {
            throw job.fail(e);
        }
    }
}
