package dev.platen.xml.formats;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.memory.HeapGuard;
import dev.platen.xml.XmlLimits;
import java.util.Map;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.LocatorImpl;
import org.xml.sax.helpers.XMLFilterImpl;

/** A SAX parser for content that is already in memory. It applies {@link XmlLimits}. Single-use. */
final class DocumentEmitter extends XMLFilterImpl {

    /** Emits the root element of a document. */
    interface Content {
        void emit(DocumentEmitter out) throws SAXException;
    }

    private final String path;
    private final Content content;
    private final LocatorImpl locator = new LocatorImpl();
    private int depth;
    private int nodeCount;
    private long characterCount;

    DocumentEmitter(String path, Content content) {
        this.path = path;
        this.content = content;
    }

    @Override
    public void parse(InputSource input) throws SAXException {
        locator.setSystemId(input.getSystemId());
        setLine(1);
        getContentHandler().setDocumentLocator(locator);
        startDocument();
        content.emit(this);
        endDocument();
    }

    /** Sets the 1-based source line of the following nodes. */
    void setLine(int line) {
        locator.setLineNumber(line);
    }

    void openElement(String name) throws SAXException {
        openElement(name, Map.of());
    }

    void openElement(String name, Map<String, String> attributes) throws SAXException {
        HeapGuard.checkHeap();
        nodeCount += 1 + attributes.size();
        requireWithinLimit(++depth, XmlLimits.MAX_DEPTH, "levels of nesting");
        requireWithinLimit(nodeCount, XmlLimits.MAX_NODES, "elements and attributes");
        AttributesImpl saxAttributes = new AttributesImpl();
        attributes.forEach((key, value) -> saxAttributes.addAttribute("", key, key, "CDATA", admitText(value)));
        startElement("", name, name, saxAttributes);
    }

    void addText(String text) throws SAXException {
        char[] characters = admitText(text).toCharArray();
        characters(characters, 0, characters.length);
    }

    void closeElement(String name) throws SAXException {
        depth--;
        endElement("", name, name);
    }

    private String admitText(String text) {
        characterCount += text.length();
        requireWithinLimit(characterCount, XmlLimits.MAX_FILE_SIZE.toBytes(), "characters");
        return XmlNames.replaceInvalidCharacters(text);
    }

    private void requireWithinLimit(long count, long limit, String unit) {
        if (count > limit) {
            throw new DiagnosticException(new Diagnostic(
                    path, locator.getLineNumber(), 1, "the document has more than the limit of " + limit + " " + unit));
        }
    }

    /** The events are the same with any feature. */
    @Override
    public void setFeature(String name, boolean value) {}

    /** There are no comments, so the lexical handler is unused. */
    @Override
    public void setProperty(String name, Object value) {}
}
