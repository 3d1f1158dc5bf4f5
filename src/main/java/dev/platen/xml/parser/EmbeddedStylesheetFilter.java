package dev.platen.xml.parser;

import dev.platen.xml.XmlStylesheetPiParser;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.NamespaceSupport;
import org.xml.sax.helpers.XMLFilterImpl;

/**
 * Extracts the stylesheet from a document whose {@code xml-stylesheet} instruction has {@code href="#id"}. Any other
 * document passes through unchanged.
 */
public final class EmbeddedStylesheetFilter extends XMLFilterImpl {

    private final NamespaceSupport namespaces = new NamespaceSupport();
    private final Map<String, String> newPrefixes = new HashMap<>();
    private @Nullable Locator locator;
    private @Nullable String href;
    private boolean inProlog = true;
    private boolean isStylesheetFound;

    /** The number of open elements that were forwarded. */
    private int depth;

    public EmbeddedStylesheetFilter(XMLReader parser) {
        super(parser);
    }

    @Override
    public void setDocumentLocator(Locator locator) {
        this.locator = locator;
        super.setDocumentLocator(locator);
    }

    @Override
    public void processingInstruction(String target, String data) throws SAXException {
        if (inProlog && href == null) {
            href = XmlStylesheetPiParser.parseHref(target, data);
        }
        super.processingInstruction(target, data);
    }

    @Override
    public void startPrefixMapping(String prefix, String uri) {
        newPrefixes.put(prefix, uri);
    }

    @Override
    public void startElement(String uri, String local, String name, Attributes attributes) throws SAXException {
        inProlog = false;
        namespaces.pushContext();
        newPrefixes.forEach(namespaces::declarePrefix);
        if (depth == 0 && !isStylesheetFound && isStylesheet(attributes)) {
            isStylesheetFound = true;
            Collections.list(namespaces.getPrefixes())
                    .forEach(prefix -> newPrefixes.put(prefix, namespaces.getURI(prefix)));
            newPrefixes.compute("", (prefix, unused) -> namespaces.getURI(prefix));
        } else if (depth == 0) {
            newPrefixes.clear();
            return;
        }
        for (Map.Entry<String, String> binding : newPrefixes.entrySet()) {
            super.startPrefixMapping(binding.getKey(), binding.getValue());
        }
        newPrefixes.clear();
        depth++;
        super.startElement(uri, local, name, attributes);
    }

    private boolean isStylesheet(Attributes attributes) {
        return href == null
                || !href.startsWith("#")
                || href.substring(1).equals(attributes.getValue("id"))
                || href.substring(1).equals(attributes.getValue("xml:id"));
    }

    @Override
    public void endElement(String uri, String local, String name) throws SAXException {
        namespaces.popContext();
        if (depth > 0) {
            depth--;
            super.endElement(uri, local, name);
        }
    }

    @Override
    public void characters(char[] text, int start, int length) throws SAXException {
        if (depth > 0) {
            super.characters(text, start, length);
        }
    }

    @Override
    public void endDocument() throws SAXException {
        if (!isStylesheetFound) {
            SAXParseException missing = new SAXParseException(
                    "xml-stylesheet names \"" + href + "\", but no element has that id", null, getSystemId(), 1, 1);
            fatalError(missing);
            throw missing;
        }
        super.endDocument();
    }

    private @Nullable String getSystemId() {
        return locator == null ? null : locator.getSystemId();
    }
}
