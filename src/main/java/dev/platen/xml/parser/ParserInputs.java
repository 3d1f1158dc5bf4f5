package dev.platen.xml.parser;

import static java.util.Objects.requireNonNull;

import com.ctc.wstx.api.ReaderConfig;
import com.ctc.wstx.io.ReaderBootstrapper;
import com.ctc.wstx.io.SystemId;
import com.ctc.wstx.sr.BasicStreamReader;
import com.ctc.wstx.stax.WstxInputFactory;
import com.ctc.wstx.util.SymbolTable;
import dev.platen.xml.XmlLimits;
import java.io.Closeable;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import javax.xml.transform.stream.StreamSource;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;
import org.xml.sax.EntityResolver;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.LocatorImpl;

/** Opens the document and the external entities of one parse for Woodstox, and closes them. */
final class ParserInputs implements Closeable {

    /** The entity through which {@code parse-xml-fragment()} supplies its argument. */
    private static final String FRAGMENT_URI = "http://www.saxonica.com/parse-xml-fragment/actual.xml";

    /**
     * Only small documents add their names to the shared symbol table: they gain most, and Woodstox limits the table to
     * 500 such additions but not the length of a name.
     */
    private static final int MAX_SYMBOL_SHARING_CHARACTERS = 8 * 1024;

    private static final int INPUT_BUFFER_CHARACTERS = 16 * 1024;

    private static final class SymbolSharingFactory extends WstxInputFactory {

        @Override
        public void updateSymbolTable(SymbolTable symbols) {}

        void shareSymbols(SymbolTable symbols) {
            super.updateSymbolTable(symbols);
        }
    }

    private static final SymbolSharingFactory FACTORY = new SymbolSharingFactory();

    private static final Field DTD_SYSTEM_ID =
            requireNonNull(ReflectionUtils.findField(BasicStreamReader.class, "mDtdSystemId", String.class));

    static {
        ReflectionUtils.makeAccessible(DTD_SYSTEM_ID);
    }

    private final ReaderConfig config = FACTORY.createPrivateConfig();
    private final @Nullable EntityResolver fragmentResolver;
    private final List<Closeable> openStreams = new ArrayList<>();
    private @Nullable String dtdSystemId;
    private final @Nullable SiteEntityResolver browserEntities;
    private Locator locator = new LocatorImpl();
    private boolean hasExternalDeclarations;
    private boolean hasDtd;
    private boolean readingDtd;
    private @Nullable String unreadDtd;
    private int standardReferenceCount;

    /** With null {@code entities}, the DTD is skipped. */
    ParserInputs(@Nullable SiteEntityResolver entities, @Nullable EntityResolver fragmentResolver) {
        this.fragmentResolver = fragmentResolver;
        config.doSupportDTDs(entities != null);
        this.browserEntities = entities != null && entities.isForBrowser() ? entities : null;
        config.doSupportNamespaces(browserEntities == null);
        config.doCacheDTDs(false);
        config.doParseLazily(true);
        config.setInputBufferLength(INPUT_BUFFER_CHARACTERS);
        config.setMaxAttributesPerElement(XmlLimits.MAX_ATTRIBUTES);
        config.setMaxEntityCount(XmlLimits.MAX_ENTITY_REFERENCES);
        config.setMaxCharacters(XmlLimits.MAX_ENTITY_CHARACTERS);
        // The character limit covers these two, and SaxEventEmitter checks the depth.
        config.setMaxAttributeSize(Integer.MAX_VALUE);
        config.setMaxEntityValueSize(Integer.MAX_VALUE);
        config.setMaxElementDepth(Integer.MAX_VALUE);
        if (entities != null) {
            config.setXMLResolver(
                    (publicId, href, baseUrl, name) -> resolveEntity(entities, publicId, href, baseUrl, name));
            config.setUndeclaredEntityResolver((publicId, href, baseUrl, name) -> resolveUndeclaredEntity(name));
        }
    }

    BasicStreamReader openDocument(InputSource input) throws XMLStreamException {
        // Woodstox has one limit for the document and its entities together. Only the entities are to count.
        Reader document = new FilterReader(openReader(input, true)) {
            @Override
            public int read(char[] target, int offset, int length) throws IOException {
                int count = in.read(target, offset, length);
                config.setMaxCharacters(config.getMaxCharacters() + Math.max(count, 0));
                return count;
            }
        };
        SystemId url = SystemId.construct(ParserUris.toUrl(input.getSystemId()));
        return (BasicStreamReader)
                FACTORY.createSR(config, url, ReaderBootstrapper.getInstance(null, url, document, null), false, false);
    }

    /**
     * Reads both subsets of the DOCTYPE at which {@code reader} is positioned. Woodstox computes a cache key from the
     * system ID even with its cache off, and fails on one that is no URL, such as {@code about:legacy-compat}.
     */
    void readDtd(BasicStreamReader reader) throws XMLStreamException {
        dtdSystemId = reader.getDTDSystemId();
        if (dtdSystemId != null) {
            ReflectionUtils.setField(DTD_SYSTEM_ID, reader, "");
        }
        hasDtd = true;
        readingDtd = true;
        reader.getDTDInfo();
        readingDtd = false;
    }

    /** Whether the document is parsed as Chromium parses it. Woodstox then does not process namespaces. */
    boolean isForBrowser() {
        return browserEntities != null;
    }

    void setLocator(Locator locator) {
        this.locator = locator;
    }

    void addRecovery(String message) {
        requireNonNull(browserEntities).addRecovery(message, locator);
    }

    boolean isReadingDtd() {
        return readingDtd;
    }

    /** Never null, which would make Woodstox open the URL itself. The external subset has no {@code name}. */
    private Object resolveEntity(
            SiteEntityResolver entities,
            @Nullable String publicId,
            String systemId,
            String baseUrl,
            @Nullable String name)
            throws XMLStreamException {
        String href = name == null ? requireNonNull(dtdSystemId) : systemId;
        String baseUri = ParserUris.fromUrl(baseUrl);
        hasExternalDeclarations |= readingDtd;
        if (entities.isEmptyInBrowser(href, baseUri)) {
            if (name != null) {
                addRecovery("the entity \"" + href + "\" is omitted, because it is missing or remote");
            }
            return "";
        }
        try {
            InputSource input = readingDtd
                    ? entities.resolveDeclarations(href, baseUri, publicId)
                    : openText(entities, href, baseUri, publicId);
            if (input == null) {
                unreadDtd = href;
                return "";
            }
            return new StreamSource(openReader(input, false), ParserUris.toUrl(input.getSystemId()));
        } catch (IOException | SAXException e) {
            throw new XMLStreamException(e.getMessage(), e);
        }
    }

    private InputSource openText(
            SiteEntityResolver entities, String href, @Nullable String baseUri, @Nullable String publicId)
            throws IOException, SAXException {
        InputSource fragment = fragmentResolver != null && href.equals(FRAGMENT_URI)
                ? fragmentResolver.resolveEntity(null, href)
                : null;
        return fragment != null ? fragment : entities.resolveGeneralEntity(href, baseUri, publicId);
    }

    /** The standard character entities replace a DTD that cannot be read. */
    private @Nullable String resolveUndeclaredEntity(String name) throws XMLStreamException {
        if (++standardReferenceCount > XmlLimits.MAX_ENTITY_REFERENCES) {
            throw new XMLStreamException("the document has more than the limit of " + XmlLimits.MAX_ENTITY_REFERENCES
                    + " entity references");
        }
        String replacement = unreadDtd != null ? StandardCharacterEntities.findReplacement(name) : null;
        if (replacement == null && hasExternalDeclarations && isForBrowser()) {
            addRecovery("&" + name + "; is omitted, because no readable DTD declares it");
            return "";
        }
        if (replacement == null && unreadDtd != null) {
            throw new XMLStreamException(
                    ("the entity \"%s\" is not declared, and the DTD \"%s\" was not read, because it is remote, missing or"
                                    + " not accessible from here. Copy the DTD next to this file and refer to it by a"
                                    + " relative URL, or declare the entity in the DOCTYPE, as in [<!ENTITY %1$s \"text\">]")
                            .formatted(name, unreadDtd));
        }
        return replacement;
    }

    private Reader openReader(InputSource input, boolean documentEntity) throws XMLStreamException {
        if (input.getCharacterStream() != null) {
            openStreams.add(input.getCharacterStream());
            return input.getCharacterStream();
        }
        if (input.getByteStream() == null) {
            throw new XMLStreamException("\"" + input.getSystemId() + "\" cannot be read from here");
        }
        openStreams.add(input.getByteStream());
        try {
            // A prolog is read leniently, or a document that a browser styles would appear to name no stylesheet.
            return new StrictXmlReader(input, config, documentEntity, isForBrowser() || !config.willSupportDTDs());
        } catch (IOException e) {
            throw new XMLStreamException(e.getMessage(), e);
        }
    }

    @Override
    public void close() throws IOException {
        long documentLength = config.getMaxCharacters() - XmlLimits.MAX_ENTITY_CHARACTERS;
        if (!hasDtd
                && documentLength <= MAX_SYMBOL_SHARING_CHARACTERS
                && config.getSymbols().isDirty()) {
            FACTORY.shareSymbols(config.getSymbols());
        }
        for (Closeable stream : openStreams) {
            stream.close();
        }
    }
}
