package dev.platen.xml.saxon;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import net.sf.saxon.Configuration;
import net.sf.saxon.event.Receiver;
import net.sf.saxon.event.ReceiverOption;
import net.sf.saxon.expr.parser.Loc;
import net.sf.saxon.om.AttributeInfo;
import net.sf.saxon.om.AttributeMap;
import net.sf.saxon.om.EmptyAttributeMap;
import net.sf.saxon.om.NamespaceMap;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.NoElementsSpaceStrippingRule;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.SequenceTool;
import net.sf.saxon.om.SingletonAttributeMap;
import net.sf.saxon.om.SpaceStrippingRule;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.str.StringView;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.tree.tiny.Statistics;
import net.sf.saxon.tree.tiny.TinyBuilder;
import net.sf.saxon.type.BuiltInAtomicType;
import net.sf.saxon.type.Untyped;
import net.sf.saxon.value.Whitespace;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.helpers.LocatorImpl;

/**
 * Builds the tree of one document from SAX events. It replaces Saxon's {@code ReceivingContentHandler}, which takes as
 * long as the parser itself; see {@link NodeNameCache} and {@link PendingText}.
 */
final class SaxTreeBuilder extends DefaultHandler2 {

    private static final int BYTES_PER_NODE = 16;
    private static final int BYTES_PER_ATTRIBUTE = 128;
    private static final int MAX_PRESIZED_BYTES = 2 << 20;

    private final NodeNameCache names;
    private final TinyBuilder builder;
    private final Receiver receiver;
    private final PendingText text = new PendingText();
    private final Deque<NamespaceMap> parentNamespaces = new ArrayDeque<>();
    private final ParserLocation location = new ParserLocation();
    private final boolean lineNumbering;
    private NamespaceMap namespaces = NamespaceMap.emptyMap();

    /** The scope of the next element, which includes its own declarations. */
    private NamespaceMap nextNamespaces = namespaces;

    private Location textLocation = Loc.NONE;
    private Locator locator = new LocatorImpl();

    SaxTreeBuilder(Configuration configuration, NodeNameCache names, SpaceStrippingRule rule, boolean lineNumbering) {
        this.names = names;
        this.lineNumbering = lineNumbering;
        builder = new TinyBuilder(configuration.makePipelineConfiguration());
        builder.setLineNumbering(lineNumbering);
        receiver = rule instanceof NoElementsSpaceStrippingRule ? builder : rule.makeStripper(builder);
    }

    /** Single-use. Returns the document node. */
    NodeInfo buildTree(InputSource input, XMLReader parser) throws XPathException {
        try {
            // Saxon's shared statistics would size each small tree like the largest recent one.
            InputStream stream = input.getByteStream();
            int byteCount = stream == null ? 0 : Math.min(stream.available(), MAX_PRESIZED_BYTES);
            builder.setStatistics(
                    new Statistics(16 + byteCount / BYTES_PER_NODE, 4 + byteCount / BYTES_PER_ATTRIBUTE, 2, 0));
            builder.setSystemId(input.getSystemId());
            parser.setContentHandler(this);
            parser.setDTDHandler(this);
            parser.setProperty("http://xml.org/sax/properties/lexical-handler", this);
            receiver.open();
            receiver.startDocument(ReceiverOption.NONE);
            parser.parse(input);
            flushText();
            receiver.endDocument();
            receiver.close();
            return requireNonNull(builder.getCurrentRoot());
        } catch (UncheckedXPathException e) {
            throw e.getXPathException();
        } catch (SAXException | IOException e) {
            throw e.getCause() instanceof XPathException cause ? cause : new XPathException(e.getMessage(), e);
        }
    }

    @Override
    public void setDocumentLocator(Locator documentLocator) {
        locator = documentLocator;
    }

    @Override
    public void startPrefixMapping(String prefix, String uri) {
        nextNamespaces = nextNamespaces.bind(prefix, NamespaceUri.of(uri));
    }

    @Override
    public void startElement(String uri, String localName, String qualifiedName, Attributes attributes)
            throws SAXException {
        try {
            flushText();
            receiver.startElement(
                    names.getName(uri, localName, qualifiedName),
                    Untyped.INSTANCE,
                    convertAttributes(attributes),
                    nextNamespaces,
                    location,
                    parentNamespaces.isEmpty() ? ReceiverOption.TOP_IN_ENTITY : ReceiverOption.NONE);
        } catch (XPathException e) {
            throw new SAXException(e);
        }
        parentNamespaces.push(namespaces);
        namespaces = nextNamespaces;
    }

    private AttributeMap convertAttributes(Attributes attributes) {
        int count = attributes.getLength();
        if (count <= 1) {
            return count == 0 ? EmptyAttributeMap.INSTANCE : SingletonAttributeMap.of(convertAttribute(attributes, 0));
        }
        List<AttributeInfo> converted = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            converted.add(convertAttribute(attributes, i));
        }
        return SequenceTool.attributeMapFromList(converted);
    }

    private AttributeInfo convertAttribute(Attributes attributes, int index) {
        int options = switch (attributes.getType(index)) {
            case "ID" -> ReceiverOption.IS_ID;
            case "IDREF", "IDREFS" -> ReceiverOption.IS_IDREF;
            default -> ReceiverOption.NONE;
        };
        return new AttributeInfo(
                names.getName(attributes.getURI(index), attributes.getLocalName(index), attributes.getQName(index)),
                BuiltInAtomicType.UNTYPED_ATOMIC,
                attributes.getValue(index),
                location,
                options);
    }

    @Override
    public void endElement(String uri, String localName, String qualifiedName) throws SAXException {
        try {
            flushText();
            receiver.endElement();
        } catch (XPathException e) {
            throw new SAXException(e);
        }
        namespaces = parentNamespaces.pop();
        nextNamespaces = namespaces;
    }

    @Override
    public void characters(char[] characters, int start, int length) {
        text.append(characters, start, length);
        if (lineNumbering) {
            textLocation = location.saveLocation();
        }
    }

    @Override
    public void processingInstruction(String target, String data) throws SAXException {
        if (target.indexOf(':') >= 0) {
            throw new SAXException("Invalid processing instruction name (" + target + ")");
        }
        try {
            flushText();
            receiver.processingInstruction(
                    target, Whitespace.removeLeadingWhitespace(StringView.tidy(data)), location, ReceiverOption.NONE);
        } catch (XPathException e) {
            throw new SAXException(e);
        }
    }

    @Override
    public void comment(char[] characters, int start, int length) throws SAXException {
        try {
            flushText();
            receiver.comment(StringView.of(new String(characters, start, length)), location, ReceiverOption.NONE);
        } catch (XPathException e) {
            throw new SAXException(e);
        }
    }

    @Override
    public void unparsedEntityDecl(String name, @Nullable String publicId, String absoluteUri, String notation) {
        builder.setUnparsedEntity(name, absoluteUri, publicId);
    }

    /** The builder copies the text, and the whitespace stripper only reads it. */
    private void flushText() throws XPathException {
        if (!text.isEmpty()) {
            receiver.characters(text.takeText(), textLocation, ReceiverOption.WHOLE_TEXT_NODE);
        }
    }

    private final class ParserLocation implements Location {

        @Override
        public @Nullable String getSystemId() {
            return locator.getSystemId();
        }

        @Override
        public @Nullable String getPublicId() {
            return null;
        }

        @Override
        public int getLineNumber() {
            return locator.getLineNumber();
        }

        @Override
        public int getColumnNumber() {
            return locator.getColumnNumber();
        }

        @Override
        public Location saveLocation() {
            return new Loc(getSystemId(), getLineNumber(), getColumnNumber());
        }
    }
}
