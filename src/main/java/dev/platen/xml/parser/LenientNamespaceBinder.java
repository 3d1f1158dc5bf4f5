package dev.platen.xml.parser;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.NamespaceSupport;

/**
 * Binds the names of a parser that does not process namespaces. As in libxml2, a name with an undeclared prefix is in no
 * namespace, and its local name includes the prefix. Woodstox would reject it.
 */
final class LenientNamespaceBinder {

    private static final String DECLARATION_PREFIX = "xmlns:";

    private final ContentHandler handler;
    private final Consumer<String> recoveries;
    private final NamespaceSupport namespaces = new NamespaceSupport();
    private final AttributesImpl attributes = new AttributesImpl();
    private final List<String> newPrefixes = new ArrayList<>();

    /** The depths of the open elements that have a context in {@code namespaces}. Most elements need none. */
    private final BitSet scopeDepths = new BitSet();

    private int depth;
    private String defaultUri = "";

    LenientNamespaceBinder(ContentHandler handler, Consumer<String> recoveries) {
        this.handler = handler;
        this.recoveries = recoveries;
    }

    /** Opens the scope of the element at which {@code reader} is positioned. Returns the URIs that it declares. */
    List<String> declarePrefixes(XMLStreamReader reader) {
        depth++;
        newPrefixes.clear();
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            String name = reader.getAttributeLocalName(i);
            if (isDeclaration(name)) {
                if (!scopeDepths.get(depth)) {
                    scopeDepths.set(depth);
                    namespaces.pushContext();
                }
                String prefix = name.substring(Math.min(name.length(), DECLARATION_PREFIX.length()));
                String uri = reader.getAttributeValue(i);
                if ((prefix.isEmpty() || !uri.isEmpty()) && namespaces.declarePrefix(prefix, uri)) {
                    newPrefixes.add(prefix);
                    defaultUri = getUri("");
                }
            }
        }
        return newPrefixes.isEmpty()
                ? List.of()
                : newPrefixes.stream().map(this::getUri).toList();
    }

    void startElement(XMLStreamReader reader) throws SAXException, XMLStreamException {
        for (String prefix : newPrefixes) {
            handler.startPrefixMapping(prefix, getUri(prefix));
        }
        attributes.clear();
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            String name = reader.getAttributeLocalName(i);
            if (!isDeclaration(name)) {
                String[] parts = resolveName(name, true);
                if (!parts[0].isEmpty() && attributes.getIndex(parts[0], parts[1]) >= 0) {
                    throw new XMLStreamException("Duplicate attribute " + name);
                }
                attributes.addAttribute(
                        parts[0], parts[1], name, reader.getAttributeType(i), reader.getAttributeValue(i));
            }
        }
        String[] parts = resolveName(reader.getLocalName(), false);
        handler.startElement(parts[0], parts[1], parts[2], attributes);
    }

    void endElement(String name) throws SAXException {
        String[] parts = resolveName(name, false);
        handler.endElement(parts[0], parts[1], name);
        if (scopeDepths.get(depth)) {
            scopeDepths.clear(depth);
            namespaces.popContext();
            defaultUri = getUri("");
        }
        depth--;
    }

    private static boolean isDeclaration(String name) {
        return name.equals("xmlns") || name.startsWith(DECLARATION_PREFIX);
    }

    private String getUri(String prefix) {
        return requireNonNullElse(namespaces.getURI(prefix), "");
    }

    /** Returns the namespace URI, the local name and {@code name}. */
    private String[] resolveName(String name, boolean isAttribute) {
        if (name.indexOf(':') < 0) {
            return new String[] {isAttribute ? "" : defaultUri, name, name};
        }
        String[] parts = namespaces.processName(name, new String[3], isAttribute);
        if (parts == null) {
            recoveries.accept(name + " is in no namespace, because its prefix is not declared");
            return new String[] {"", name, name};
        }
        return parts;
    }
}
