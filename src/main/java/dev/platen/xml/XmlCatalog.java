package dev.platen.xml;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.xml.parser.BoundedXmlReader;
import dev.platen.xml.parser.SiteEntityResolver;
import dev.platen.xml.saxon.UriSyntax;
import dev.platen.xml.saxon.XmlEngine;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.XMLFilterImpl;
import org.xmlresolver.CatalogManager;
import org.xmlresolver.ResolverFeature;
import org.xmlresolver.XMLResolverConfiguration;
import org.xmlresolver.catalog.entry.EntryCatalog;
import org.xmlresolver.loaders.XmlLoader;

/**
 * A site's OASIS XML catalogs. XML Resolver interprets the entries, but reads nothing: each catalog file is opened through
 * the caller's {@link DependencyRecorder}, and parsed once for each of its versions. Thread-safe.
 */
public final class XmlCatalog {

    public static final XmlCatalog NONE = new XmlCatalog(List.of());

    /** The access scope of the catalog files, including those of {@code nextCatalog} and delegate entries. */
    public static final FileAccessScope ACCESS_SCOPE = FileAccessScope.SCHEMA;

    /** Ends a lookup in catalogs that refer to each other. */
    private static final int MAX_CATALOG_VISITS = 500;

    private record ParsedCatalog(FileVersion version, EntryCatalog entries) {}

    /** A holder class, so that a site without a catalog loads none of the library. */
    private static final class Library {
        static final XMLResolverConfiguration CONFIGURATION = new XMLResolverConfiguration(List.of(), List.of());

        static {
            CONFIGURATION.setFeature(ResolverFeature.CLASSPATH_CATALOGS, false);
            CONFIGURATION.setFeature(ResolverFeature.ARCHIVED_CATALOGS, false);
        }
    }

    private final List<String> paths;
    private final Map<String, ParsedCatalog> parsedCatalogs = new ConcurrentHashMap<>();

    public XmlCatalog(List<String> paths) {
        this.paths = List.copyOf(paths);
    }

    public List<String> getPaths() {
        return paths;
    }

    /**
     * Returns the URI to which an entry maps {@code systemId} or {@code publicId}, or null. {@code system} and {@code uri}
     * entries both apply, as in libxml2.
     *
     * @throws DiagnosticException if a catalog file is malformed
     */
    @Nullable
    String findUri(String systemId, @Nullable String publicId, DependencyRecorder files) {
        String encodedId = UriSyntax.encodeIri(systemId);
        URI uri = new Lookup(files).lookupPublic(encodedId, publicId);
        if (uri == null) {
            uri = new Lookup(files).lookupURI(encodedId);
        }
        return uri == null ? null : uri.toString();
    }

    /** Parses the catalog at {@code path}, and throws {@link DiagnosticException} if it is missing or malformed. */
    public void validateFile(String path, SiteFiles files) {
        parseCatalog(path, new DependencyRecorder(files));
    }

    private static EntryCatalog parseCatalog(String path, DependencyRecorder files) {
        XmlLoader loader = new XmlLoader(Library.CONFIGURATION);
        loader.setArchivedCatalogs(false);
        try {
            return loader.loadCatalog(URI.create(SiteUri.of(path)), (content, dtd, errors) -> {
                XMLReader parser = new IriEncodingFilter(new BoundedXmlReader(SiteEntityResolver.NONE));
                parser.setContentHandler(content);
                try {
                    XmlEngine.scan(files.openInputSource(path), path, parser);
                } catch (IOException e) {
                    throw new DiagnosticException(Diagnostic.inFile(path, String.valueOf(e.getMessage())));
                }
            });
        } catch (IllegalArgumentException e) {
            throw new DiagnosticException(
                    Diagnostic.inFile(path, "a catalog entry has an invalid URI: " + e.getMessage()));
        }
    }

    /** Percent-encodes the URIs in a catalog as UTF-8. The library would corrupt their characters outside ASCII. */
    private static final class IriEncodingFilter extends XMLFilterImpl {

        IriEncodingFilter(XMLReader parser) {
            super(parser);
        }

        @Override
        public void startElement(String uri, String localName, String name, Attributes attributes) throws SAXException {
            AttributesImpl encoded = new AttributesImpl(attributes);
            for (int i = 0; i < encoded.getLength(); i++) {
                if (!encoded.getLocalName(i).startsWith("publicId")) {
                    encoded.setValue(i, UriSyntax.encodeIri(encoded.getValue(i).strip()));
                }
            }
            super.startElement(uri, localName, name, encoded);
        }
    }

    /** One lookup. As the standard requires, it skips a catalog that cannot be read. */
    private final class Lookup extends CatalogManager {

        private final DependencyRecorder files;
        private int visitCount;

        Lookup(DependencyRecorder files) {
            super(Library.CONFIGURATION);
            this.files = files;
        }

        @Override
        public List<URI> catalogs() {
            return paths.stream().map(path -> URI.create(SiteUri.of(path))).toList();
        }

        @Override
        public EntryCatalog loadCatalog(URI uri) {
            String path = SiteUri.toSitePath(uri.toString());
            FileVersion version = path != null && ACCESS_SCOPE.includes(path) && ++visitCount <= MAX_CATALOG_VISITS
                    ? files.recordDependency(path)
                    : null;
            if (path == null || version == null) {
                return new EntryCatalog(Library.CONFIGURATION, uri, null, false);
            }
            ParsedCatalog parsed = parsedCatalogs.get(path);
            if (parsed == null || !parsed.version().equals(version)) {
                parsed = new ParsedCatalog(version, parseCatalog(path, files));
                parsedCatalogs.put(path, parsed);
            }
            return parsed.entries();
        }
    }
}
