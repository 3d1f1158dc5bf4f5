package dev.platen.xml.parser;

import dev.platen.xml.XmlLimits;
import java.nio.charset.CharacterCodingException;
import java.util.regex.Pattern;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.LocatorImpl;
import org.xml.sax.helpers.XMLFilterImpl;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;

/**
 * Reads JSON as the SAX events of the document that {@code json-to-xml} returns. Unlike that function it streams,
 * applies {@link XmlLimits}, and gives each element and each error a line and column. Single-use.
 */
public final class JsonXmlReader extends XMLFilterImpl {

    public static final String NAMESPACE = "http://www.w3.org/2005/xpath-functions";

    /** A shared symbol table would retain clients' keys. Values stay text, so their length needs no separate limit. */
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private static final Pattern NON_XML_CHARACTER =
            Pattern.compile("[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]");

    /** The parts of Jackson's messages that describe its own configuration. */
    private static final Pattern PARSER_ADVICE =
            Pattern.compile(" \\((?:start marker|for \\w+ starting|not recognized as one since).*|: enable `.*");

    private final LocatorImpl locator = new LocatorImpl();
    private final AttributesImpl attributes = new AttributesImpl();
    private int depth;
    private int nodeCount;

    /** {@code input} must have a character stream. */
    @Override
    public void parse(InputSource input) throws SAXException {
        setDocumentLocator(locator);
        getContentHandler().setDocumentLocator(locator);
        try (JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), input.getCharacterStream())) {
            try {
                emitDocument(json);
            } catch (JacksonException e) {
                moveTo(e.getLocation() == null ? json.currentLocation() : e.getLocation());
                throw reportError(
                        e.getCause() instanceof CharacterCodingException
                                ? "the text has bytes that are invalid in its charset"
                                : PARSER_ADVICE.matcher(e.getOriginalMessage()).replaceFirst(""));
            }
        }
    }

    private void emitDocument(JsonParser json) throws SAXException {
        startDocument();
        startPrefixMapping("", NAMESPACE);
        String key = null;
        do {
            JsonToken token = json.nextToken();
            if (token == null) {
                throw reportError("the document has no JSON value");
            }
            moveTo(json.currentTokenLocation());
            if (token == JsonToken.PROPERTY_NAME) {
                key = json.currentName();
                continue;
            }
            attributes.clear();
            if (key != null) {
                attributes.addAttribute("", "key", "key", "CDATA", replaceNonXmlCharacters(key));
                key = null;
            }
            emitToken(token, json);
        } while (depth > 0);
        if (json.nextToken() != null) {
            moveTo(json.currentTokenLocation());
            throw reportError("the document has more than one JSON value");
        }
        endPrefixMapping("");
        endDocument();
    }

    private void emitToken(JsonToken token, JsonParser json) throws SAXException {
        String name = switch (token) {
            case START_OBJECT, END_OBJECT -> "map";
            case START_ARRAY, END_ARRAY -> "array";
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> "number";
            case VALUE_TRUE, VALUE_FALSE -> "boolean";
            case VALUE_NULL -> "null";
            default -> "string";
        };
        if (!token.isStructEnd()) {
            nodeCount += 1 + attributes.getLength();
            if (++depth > XmlLimits.MAX_DEPTH) {
                throw reportError("values nest deeper than the limit of " + XmlLimits.MAX_DEPTH);
            }
            if (nodeCount > XmlLimits.MAX_NODES) {
                throw reportError(
                        "the document has more than the limit of " + XmlLimits.MAX_NODES + " keys and values");
            }
            startElement(NAMESPACE, name, name, attributes);
        }
        if (token.isScalarValue() && token != JsonToken.VALUE_NULL) {
            char[] text = replaceNonXmlCharacters(json.getString()).toCharArray();
            characters(text, 0, text.length);
        }
        if (!token.isStructStart()) {
            depth--;
            endElement(NAMESPACE, name, name);
        }
    }

    private static String replaceNonXmlCharacters(String text) {
        return NON_XML_CHARACTER.matcher(text).replaceAll("\uFFFD");
    }

    private void moveTo(TokenStreamLocation location) {
        locator.setLineNumber(location.getLineNr());
        locator.setColumnNumber(location.getColumnNr());
    }

    private SAXParseException reportError(String message) throws SAXException {
        SAXParseException error = new SAXParseException(message, locator);
        fatalError(error);
        return error;
    }

    /** The events are the same with any feature. */
    @Override
    public void setFeature(String name, boolean value) {}

    /** JSON has no comments, so the lexical handler is unused. */
    @Override
    public void setProperty(String name, Object value) {}
}
