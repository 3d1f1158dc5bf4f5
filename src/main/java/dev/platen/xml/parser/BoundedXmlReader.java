package dev.platen.xml.parser;

import dev.platen.xml.XmlLimits;
import dev.platen.xml.saxon.NamespaceRegistry;
import java.io.IOException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXNotRecognizedException;
import org.xml.sax.SAXNotSupportedException;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.ext.LexicalHandler;
import org.xml.sax.helpers.XMLFilterImpl;

/**
 * The SAX parser for all XML: Woodstox, limited by {@link XmlLimits}. It opens only the inputs that {@link
 * SiteEntityResolver} returns. The superclass only stores the handlers and forwards events to them.
 */
public final class BoundedXmlReader extends XMLFilterImpl {

    private static final String LEXICAL_HANDLER = "http://xml.org/sax/properties/lexical-handler";
    private static final String NAMESPACES = "http://xml.org/sax/features/namespaces";

    /** Null if the DTD is skipped. */
    private final @Nullable SiteEntityResolver entities;

    private LexicalHandler lexicalHandler = new DefaultHandler2();

    private Predicate<String> namespaceAdmission = NamespaceRegistry::admitUri;

    public BoundedXmlReader(@Nullable SiteEntityResolver entities) {
        this.entities = entities;
    }

    /** A parser that reads no external entity. The caller must admit each namespace URI before Saxon gets it. */
    public static BoundedXmlReader createForRequestBody() {
        BoundedXmlReader parser = new BoundedXmlReader(SiteEntityResolver.NONE);
        parser.namespaceAdmission = uri -> true;
        return parser;
    }

    /** A parser for the prolog, to which every entity but the five predefined ones is undeclared. */
    public static BoundedXmlReader createIgnoringDtd() {
        return new BoundedXmlReader(null);
    }

    @Override
    public void parse(InputSource input) throws SAXException, IOException {
        try (ParserInputs inputs = new ParserInputs(entities, getEntityResolver())) {
            new SaxEventEmitter(this, lexicalHandler, inputs, namespaceAdmission).emitDocument(input);
        }
    }

    /** Namespace processing is always on, and every optional feature is off. */
    @Override
    public boolean getFeature(String name) {
        return name.equals(NAMESPACES);
    }

    @Override
    public void setFeature(String name, boolean value) throws SAXNotSupportedException {
        if (value != getFeature(name)) {
            throw new SAXNotSupportedException(name + " cannot be set to " + value);
        }
    }

    @Override
    public void setProperty(String name, Object value) throws SAXNotRecognizedException {
        if (!name.equals(LEXICAL_HANDLER) || !(value instanceof LexicalHandler handler)) {
            throw new SAXNotRecognizedException(name);
        }
        lexicalHandler = handler;
    }
}
