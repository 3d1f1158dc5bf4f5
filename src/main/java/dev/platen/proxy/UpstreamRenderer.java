package dev.platen.proxy;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.render.PagePipeline;
import dev.platen.render.RenderInput;
import dev.platen.render.RenderedPage;
import dev.platen.render.SourceDocument;
import dev.platen.site.PageRequest;
import dev.platen.site.pages.PageDefinition;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.XmlStylesheetPiParser;
import dev.platen.xml.saxon.NamePoolLimiter;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs an upstream's document through the page pipeline, and fetches its resources while no renderer is borrowed. */
record UpstreamRenderer(
        PagePipeline pipeline, PageRequest request, UpstreamFiles files, Consumer<PageDefinition> onStuck) {

    /** Each attempt discovers the resources whose URLs depend on those of the previous one. */
    private static final int MAX_ATTEMPTS = 100;

    /** The first retry has an empty name pool, unless a concurrent request fills that one too. */
    private static final int MAX_NAME_POOL_RETRIES = 2;

    /**
     * Renders the document at {@code uri}.
     *
     * @param href that of its {@code xml-stylesheet}; null to use the route's stylesheets
     * @throws UpstreamException if the document or one of the upstream's stylesheets fails
     */
    RenderedPage renderDocument(String uri, @Nullable String href) {
        try {
            if (href == null) {
                return renderUntilComplete(uri, request.page().stylesheets(), FileAccessScope.PROXY_ROUTE);
            }
            String stylesheet = resolveStylesheetUri(href, uri);
            getXmlCache().prefetchStylesheet(stylesheet, files);
            return renderUntilComplete(uri, List.of(stylesheet), FileAccessScope.UPSTREAM);
        } catch (DiagnosticException e) {
            if (e.getDiagnostics().stream().anyMatch(diagnostic -> SiteFiles.isUrl(diagnostic.file()))) {
                throw UpstreamException.badGateway(e.getMessage());
            }
            throw e;
        }
    }

    private static String resolveStylesheetUri(String href, String documentUri) {
        // Resolved URLs are cached by their base, whose query may be new in each request.
        int queryIndex = href.startsWith("#") || href.startsWith("?") ? -1 : documentUri.indexOf('?');
        return XmlStylesheetPiParser.resolveStylesheetPath(
                href, queryIndex < 0 ? documentUri : documentUri.substring(0, queryIndex));
    }

    private UpstreamXmlCache getXmlCache() {
        return ProxyRoutes.of(request.generation()).xmlCaches().getCache();
    }

    private RenderedPage renderUntilComplete(String uri, List<String> stylesheets, FileAccessScope accessScope) {
        int namePoolRetryCount = 0;
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            UpstreamXmlCache cache = getXmlCache();
            SourceDocument source = new UpstreamSourceDocument(uri, stylesheets, accessScope, files, cache);
            try {
                RenderedPage page = pipeline.render(new RenderInput(request, source, Map.of()), onStuck);
                // A stylesheet recovers from a document() that failed for lack of names, and would omit its content.
                if (!cache.isExhausted() && files.fetchPendingResources()) {
                    return page;
                }
            } catch (DiagnosticException e) {
                if (!files.hasPendingResources() && !cache.isExhausted()) {
                    throw e;
                }
            }
            if (cache.isExhausted() && ++namePoolRetryCount > MAX_NAME_POOL_RETRIES) {
                throw UpstreamException.badGateway(NamePoolLimiter.LIMIT_MESSAGE);
            }
            files.fetchPendingResources();
        }
        throw UpstreamException.badGateway(
                "the page's resources refer to each other more than " + MAX_ATTEMPTS + " levels deep");
    }
}
