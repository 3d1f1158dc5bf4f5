package dev.platen.render.body;

import dev.platen.xml.saxon.DocumentNames;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.XMLFilterImpl;

/** Applies the limits that a request body has in addition to those of any document. Single-use. */
final class BodyLimitFilter extends XMLFilterImpl {

    /** The characters that entities and attribute defaults may add to a document. */
    private static final int MAX_EXPANSION_CHARACTERS = 1_000_000;

    /** Saxon's trees hold at most 2,047. */
    private static final int MAX_PREFIXES = 2_000;

    private final Set<String> prefixes = new HashSet<>();
    private final DocumentNames names;
    private final Runnable checkpoint;
    private long remainingCharacters;
    private @Nullable Locator locator;

    /** {@code checkpoint} runs before an event with a name is passed on, and throws to abort the parse. */
    BodyLimitFilter(XMLReader parser, long documentBytes, DocumentNames names, Runnable checkpoint) {
        super(parser);
        this.names = names;
        this.checkpoint = checkpoint;
        this.remainingCharacters = documentBytes + MAX_EXPANSION_CHARACTERS;
    }

    @Override
    public void setDocumentLocator(Locator documentLocator) {
        locator = documentLocator;
        super.setDocumentLocator(documentLocator);
    }

    @Override
    public void startPrefixMapping(String prefix, String uri) throws SAXException {
        if (prefixes.add(prefix) && prefixes.size() > MAX_PREFIXES) {
            throw reportError("the document has more than the limit of " + MAX_PREFIXES + " namespace prefixes");
        }
        names.addUri(uri);
        checkNames();
        super.startPrefixMapping(prefix, uri);
    }

    @Override
    public void startElement(String uri, String localName, String qualifiedName, Attributes attributes)
            throws SAXException {
        names.addName(uri, localName);
        countCharacters(1);
        for (int i = 0; i < attributes.getLength(); i++) {
            names.addName(attributes.getURI(i), attributes.getLocalName(i));
            countCharacters(attributes.getValue(i).length());
        }
        checkNames();
        super.startElement(uri, localName, qualifiedName, attributes);
    }

    @Override
    public void processingInstruction(String target, String data) throws SAXException {
        names.addName("", target);
        checkNames();
        super.processingInstruction(target, data);
    }

    @Override
    public void characters(char[] text, int start, int length) throws SAXException {
        countCharacters(length);
        super.characters(text, start, length);
    }

    private void countCharacters(int count) throws SAXException {
        remainingCharacters -= count;
        if (remainingCharacters < 0) {
            throw reportError("the DTD adds more than the limit of " + MAX_EXPANSION_CHARACTERS + " characters");
        }
    }

    private void checkNames() throws SAXException {
        if (names.exceedsDocumentLimits()) {
            throw reportError(
                    "the document has more than the limit of %d distinct names (%d characters) or %d namespace URIs (%d characters)"
                            .formatted(
                                    DocumentNames.MAX_NAMES,
                                    DocumentNames.MAX_NAME_CHARACTERS,
                                    DocumentNames.MAX_URIS,
                                    DocumentNames.MAX_URI_CHARACTERS));
        }
        checkpoint.run();
    }

    private SAXParseException reportError(String message) throws SAXException {
        SAXParseException error = new SAXParseException(message, locator);
        fatalError(error);
        return error;
    }
}
