package dev.platen.xml.saxon;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.xml.SiteUri;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.net.URI;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.functions.URIQueryParameters;
import net.sf.saxon.lib.Resource;
import net.sf.saxon.lib.ResourceCollection;
import net.sf.saxon.ma.json.ParseJsonFn;
import net.sf.saxon.om.Item;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.Base64BinaryValue;
import net.sf.saxon.value.StringValue;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.MediaTypeFactory;
import org.springframework.util.FileCopyUtils;
import org.springframework.util.StringUtils;

/**
 * A directory in the access scope, as a collection in path order. The URI's query is Saxon's, but only {@code select},
 * {@code match}, {@code recurse}, {@code content-type}, {@code on-error} and {@code stable} apply.
 */
record DirectoryCollection(
        String uri, List<String> paths, URIQueryParameters query, StylesheetStepXsltController controller)
        implements ResourceCollection {

    private static final Set<String> BINARY_TYPES = Set.of("image", "audio", "video", "font");
    private static final Set<String> BINARY_SUBTYPES = Set.of("pdf", "zip", "gzip", "octet-stream");
    private static final Set<String> TEXT_SUBTYPES = Set.of("plain", "csv", "css", "javascript");

    private record LoadedResource(String path, Item item) implements Resource {

        @Override
        public String getResourceURI() {
            return SiteUri.of(path);
        }

        @Override
        public Item getItem() {
            return item;
        }

        @Override
        public @Nullable String getContentType() {
            return null;
        }
    }

    /** Lists the directory of the absolute {@code uri}, or throws FODC0002. */
    static DirectoryCollection open(String uri, StylesheetStepXsltController controller) throws XPathException {
        String path = SiteUri.toSitePath(uri);
        String directory = path == null ? null : StringUtils.trimTrailingCharacter(path, '/') + "/";
        if (directory == null || !controller.getAccessScope().includes(directory)) {
            throw new XPathException(controller.getAccessScope().describeDenial(uri), "FODC0002");
        }
        URIQueryParameters query = new URIQueryParameters(URI.create(uri).getQuery(), controller.getConfiguration());
        List<String> paths = controller
                .getTransformation()
                .listDirectory(directory, query.getRecurse().orElse(false));
        if (paths == null) {
            throw new XPathException("there is no directory " + directory, "FODC0002");
        }
        if (query.getFilenameFilter().orElse(null) instanceof URIQueryParameters.RegexFilter filter) {
            paths = paths.stream()
                    .filter(file -> filter.matches(StringUtils.getFilename(file)))
                    .toList();
        }
        return new DirectoryCollection(uri, paths, query, controller);
    }

    @Override
    public String getCollectionURI() {
        return uri;
    }

    @Override
    public Iterator<String> getResourceURIs(XPathContext context) {
        return paths.stream().map(SiteUri::of).iterator();
    }

    @Override
    public Iterator<? extends Resource> getResources(XPathContext context) {
        return paths.stream()
                .map(path -> loadResource(path, context))
                .filter(Objects::nonNull)
                .iterator();
    }

    @Override
    public boolean isStable(XPathContext context) {
        return query.getStable().orElse(true);
    }

    /** Returns null for a file that was deleted after the listing, or that {@code on-error} skips. */
    private @Nullable Resource loadResource(String path, XPathContext context) {
        if (controller.isCancelled()) {
            throw new UncheckedXPathException(new XPathException("the render was cancelled while it read " + path));
        }
        try {
            Item item = loadItem(path, context);
            return item == null ? null : new LoadedResource(path, item);
        } catch (DiagnosticException e) {
            if (query.getOnError().orElse(URIQueryParameters.ON_ERROR_FAIL) == URIQueryParameters.ON_ERROR_FAIL) {
                throw new UncheckedXPathException(new XPathException(e.getMessage(), e).withErrorCode("FODC0002"));
            }
            controller.getTransformation().addRecovery(path, e.getDiagnostics().get(0));
            return null;
        }
    }

    private @Nullable Item loadItem(String path, XPathContext context) {
        try {
            MediaType type = query.getContentType()
                    .map(MediaType::parseMediaType)
                    .or(() -> MediaTypeFactory.getMediaType(path))
                    .orElse(MediaType.APPLICATION_XML);
            if (type.getSubtype().equals("json")) {
                return ParseJsonFn.parse(
                        readText(path).getUnicodeStringValue().codePoints(),
                        ParseJsonFn.makeOptionsParameter(31).getDefaultOptions(),
                        context);
            }
            if (TEXT_SUBTYPES.contains(type.getSubtype())) {
                return readText(path);
            }
            if ((BINARY_TYPES.contains(type.getType()) && !"xml".equals(type.getSubtypeSuffix()))
                    || BINARY_SUBTYPES.contains(type.getSubtype())) {
                try (InputStream file = controller.getTransformation().open(path)) {
                    return new Base64BinaryValue(file.readAllBytes());
                }
            }
        } catch (IOException | XPathException | IllegalArgumentException e) {
            throw new DiagnosticException(Diagnostic.inFile(path, String.valueOf(e.getMessage())));
        }
        WhitespaceRule rule = controller.getStylesheet().getStrippingRule();
        XdmNode document = isStable(context)
                ? controller.getTransformation().getDocument(path, rule)
                : controller.getTransformation().getUnretainedDocument(path, rule);
        return document == null ? null : document.getUnderlyingNode();
    }

    private StringValue readText(String path) throws IOException, XPathException {
        try (Reader text = controller.readText(URI.create(SiteUri.of(path)), null, false)) {
            return new StringValue(FileCopyUtils.copyToString(text));
        }
    }
}
