package dev.platen.xml.saxon;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.xml.DependencyRecorder;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.SiteUri;
import java.net.URISyntaxException;
import net.sf.saxon.lib.ResourceRequest;
import net.sf.saxon.trans.XPathException;

/** Applies a {@link FileAccessScope} to the URIs that Saxon passes to a resolver. */
final class ResourcePaths {

    private ResourcePaths() {}

    /** Returns the site path of the absolute {@code uri}, or throws FODC0002 if it is outside {@code accessScope}. */
    static String resolveAllowedPath(String uri, FileAccessScope accessScope) throws XPathException {
        String path = SiteUri.toSitePath(uri);
        if (path == null || !accessScope.includes(path)) {
            throw new XPathException(accessScope.describeDenial(uri), "FODC0002");
        }
        return path;
    }

    /** As {@link #resolveAllowedPath(String, FileAccessScope)}, after the site's catalog has mapped {@code uri}. */
    static String resolveAllowedPath(String uri, FileAccessScope accessScope, DependencyRecorder files)
            throws XPathException {
        try {
            return resolveAllowedPath(files.applyCatalog(uri, accessScope), accessScope);
        } catch (DiagnosticException e) {
            throw new XPathException(e.getMessage(), e).withErrorCode("FODC0002");
        }
    }

    /** Returns the absolute URI of {@code request}. In {@code request.uri}, Saxon misencodes characters outside ASCII. */
    static String getAbsoluteUri(ResourceRequest request) {
        if (request.relativeUri == null || request.relativeUri.chars().allMatch(character -> character < 0x80)) {
            return request.uri;
        }
        try {
            return UriSyntax.resolveUri(UriSyntax.encodeIri(request.relativeUri), request.baseUri);
        } catch (URISyntaxException e) {
            return request.uri;
        }
    }
}
