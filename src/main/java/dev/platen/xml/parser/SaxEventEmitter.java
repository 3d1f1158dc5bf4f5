package dev.platen.xml.parser;

import static java.util.Objects.requireNonNullElse;

import com.ctc.wstx.dtd.DTDSubset;
import com.ctc.wstx.ent.EntityDecl;
import com.ctc.wstx.exc.WstxLazyException;
import com.ctc.wstx.sr.BasicStreamReader;
import dev.platen.xml.QualifiedNames;
import dev.platen.xml.XmlLimits;
import dev.platen.xml.saxon.NamespaceRegistry;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.xml.sax.ContentHandler;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.LexicalHandler;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.XMLFilterImpl;

/**
 * Converts the StAX events of one document to SAX events, and checks the limits on its structure. Woodstox's own SAX
 * adapter loses the base URI of an external entity and the location of an error.
 */
final class SaxEventEmitter {

    private static final int MAX_NAMESPACE_COUNT = 10_000;

    private final XMLFilterImpl parser;
    private final LexicalHandler lexicalHandler;
    private final ParserInputs inputs;
    private final Predicate<String> namespaceAdmission;
    private final AttributesImpl attributes = new AttributesImpl();
    private final Set<String> namespaceUris = new HashSet<>();
    private final LenientNamespaceBinder namespaceBinder;
    private int depth;
    private int nodeCount;

    SaxEventEmitter(
            XMLFilterImpl parser,
            LexicalHandler lexicalHandler,
            ParserInputs inputs,
            Predicate<String> namespaceAdmission) {
        this.namespaceAdmission = namespaceAdmission;
        this.parser = parser;
        this.lexicalHandler = lexicalHandler;
        this.inputs = inputs;
        this.namespaceBinder = new LenientNamespaceBinder(parser, inputs::addRecovery);
    }

    void emitDocument(InputSource input) throws SAXException {
        ParserLocator locator = new ParserLocator(input.getSystemId());
        try {
            BasicStreamReader reader = inputs.openDocument(input);
            locator.setReader(reader);
            inputs.setLocator(locator);
            getHandler().setDocumentLocator(locator);
            getHandler().startDocument();
            while (reader.next() != XMLStreamConstants.END_DOCUMENT) {
                emitEvent(reader);
            }
        } catch (XMLStreamException | WstxLazyException e) {
            SAXParseException error = locator.locateError(e, inputs.isReadingDtd());
            parser.fatalError(error);
            throw error;
        }
        getHandler().endDocument();
    }

    /** SAX allows a new handler during the parse, and Jing sets one for each element of a schema. */
    private ContentHandler getHandler() {
        return requireNonNullElse(parser.getContentHandler(), parser);
    }

    private void emitEvent(BasicStreamReader reader) throws SAXException, XMLStreamException {
        switch (reader.getEventType()) {
            case XMLStreamConstants.START_ELEMENT -> emitStartElement(reader);
            case XMLStreamConstants.END_ELEMENT -> {
                depth--;
                if (inputs.isForBrowser()) {
                    namespaceBinder.endElement(reader.getLocalName());
                } else {
                    emitEndElement(reader);
                }
            }
            // To XSLT 1.0 and to browsers, whitespace is text even where a DTD declares element content.
            case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA, XMLStreamConstants.SPACE -> {
                if (depth > 0) {
                    reader.fireSaxCharacterEvents(getHandler());
                }
            }
            case XMLStreamConstants.COMMENT -> {
                countNodes(1);
                reader.fireSaxCommentEvent(lexicalHandler);
            }
            case XMLStreamConstants.PROCESSING_INSTRUCTION -> {
                countNodes(1);
                getHandler().processingInstruction(reader.getPITarget(), reader.getPIData());
            }
            case XMLStreamConstants.DTD -> {
                inputs.readDtd(reader);
                emitUnparsedEntities(reader);
            }
            default -> throw new IllegalStateException("Unexpected StAX event type " + reader.getEventType());
        }
    }

    private void emitStartElement(BasicStreamReader reader) throws SAXException, XMLStreamException {
        if (++depth > XmlLimits.MAX_DEPTH) {
            throw new XMLStreamException("elements nest deeper than the limit of " + XmlLimits.MAX_DEPTH);
        }
        int attributeCount = reader.getAttributeCount();
        countNodes(1 + attributeCount);
        if (inputs.isForBrowser()) {
            for (String uri : namespaceBinder.declarePrefixes(reader)) {
                countNamespace(uri);
            }
            namespaceBinder.startElement(reader);
            return;
        }
        for (int i = 0; i < reader.getNamespaceCount(); i++) {
            String uri = requireNonNullElse(reader.getNamespaceURI(i), "");
            countNamespace(uri);
            getHandler().startPrefixMapping(requireNonNullElse(reader.getNamespacePrefix(i), ""), uri);
        }
        attributes.clear();
        for (int i = 0; i < attributeCount; i++) {
            String localName = reader.getAttributeLocalName(i);
            attributes.addAttribute(
                    requireNonNullElse(reader.getAttributeNamespace(i), ""),
                    localName,
                    QualifiedNames.joinName(reader.getAttributePrefix(i), localName),
                    reader.getAttributeType(i),
                    reader.getAttributeValue(i));
        }
        getHandler()
                .startElement(
                        requireNonNullElse(reader.getNamespaceURI(), ""),
                        reader.getLocalName(),
                        QualifiedNames.joinName(reader.getPrefix(), reader.getLocalName()),
                        attributes);
    }

    private void emitEndElement(BasicStreamReader reader) throws SAXException {
        getHandler()
                .endElement(
                        requireNonNullElse(reader.getNamespaceURI(), ""),
                        reader.getLocalName(),
                        QualifiedNames.joinName(reader.getPrefix(), reader.getLocalName()));
        for (int i = 0; i < reader.getNamespaceCount(); i++) {
            getHandler().endPrefixMapping(requireNonNullElse(reader.getNamespacePrefix(i), ""));
        }
    }

    /** For {@code unparsed-entity-uri()}. */
    private void emitUnparsedEntities(BasicStreamReader reader) throws SAXException {
        if (!(reader.getProcessedDTD() instanceof DTDSubset dtd)) {
            return;
        }
        for (EntityDecl entity : dtd.getGeneralEntityList()) {
            if (!entity.isParsed()) {
                parser.unparsedEntityDecl(
                        entity.getName(),
                        entity.getPublicId(),
                        ParserUris.resolveUri(entity.getSystemId(), entity.getBaseURI()),
                        entity.getNotationName());
            }
        }
    }

    private void countNodes(int count) throws XMLStreamException {
        nodeCount += count;
        if (nodeCount > XmlLimits.MAX_NODES) {
            throw new XMLStreamException("the document has more than the limit of " + XmlLimits.MAX_NODES
                    + " elements, attributes and comments");
        }
    }

    private void countNamespace(String uri) throws XMLStreamException {
        if (!namespaceUris.add(uri)) {
            return;
        }
        if (namespaceUris.size() > MAX_NAMESPACE_COUNT) {
            throw new XMLStreamException(
                    "the document declares more than the limit of " + MAX_NAMESPACE_COUNT + " namespace URIs");
        }
        if (!namespaceAdmission.test(uri)) {
            throw new XMLStreamException(NamespaceRegistry.LIMIT_MESSAGE);
        }
    }
}
