package dev.platen.export;

import dev.platen.headless.OfflineRenderer;
import dev.platen.site.routing.RouteTarget;
import dev.platen.site.routing.Router;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import net.sf.saxon.s9api.XdmNode;
import org.jspecify.annotations.Nullable;

/** Collects the links of one exported page, and rewrites only those that would break on a static host. */
final class PageLinkCollector implements HtmlLinkRewriter.LinkEditor {

    private static final Set<String> FEED_ROOT_ELEMENTS =
            Set.of("rss", "feed", "RDF", "opml", "urlset", "sitemapindex");

    private final OfflineRenderer offlineRenderer;
    private final boolean htmlLinks;
    private final @Nullable ResolvedLink base;

    /** A static host redirects {@code /about} to {@code /about/}, which is one directory deeper. */
    private final boolean servedFromSubdirectory;

    private final List<String> linkedPaths = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    PageLinkCollector(OfflineRenderer offlineRenderer, String path, String baseHref, boolean htmlLinks) {
        this.offlineRenderer = offlineRenderer;
        this.htmlLinks = htmlLinks;
        this.base = ResolvedLink.resolve(baseHref, offlineRenderer.contextPath() + path);
        this.servedFromSubdirectory =
                baseHref.isEmpty() && !path.endsWith("/") && !StaticPageGenerator.isHtmlName(path);
    }

    @Override
    public String rebaseUrl(String url) {
        return servedFromSubdirectory && ResolvedLink.isRelative(url) ? "../" + url.strip() : url;
    }

    @Override
    public String editLink(String href, boolean navigates) {
        ResolvedLink link = base == null ? null : ResolvedLink.resolve(href, base.path());
        String path = link == null ? null : offlineRenderer.stripContextPath(link.path());
        String edited = rebaseUrl(href);
        if (link == null || path == null) {
            return edited;
        }
        RouteTarget target = navigates || !link.query().isEmpty() ? offlineRenderer.findTarget(path) : null;
        if (target instanceof RouteTarget.ToPage page && declaresAnyParameter(link.query(), page)) {
            notes.add("links give " + path + " a query, which a static host ignores. A route can hold the value.");
            return edited;
        }
        linkedPaths.add(path.isEmpty() ? "/" : path);
        if (navigates && target instanceof RouteTarget.ToFile file && hasRenderedVariant(path, file)) {
            if (htmlLinks) {
                linkedPaths.add(Router.toRenderedPath(path));
                return edited.replaceFirst("^([^?#]+?)(\\.xml)?(?=[?#]|\\s*$)", "$1.html");
            }
            notes.add("links lead to styled .xml documents, which a static host sends as XML."
                    + " With --html-links they lead to the rendered pages.");
        }
        return edited;
    }

    private static boolean declaresAnyParameter(String query, RouteTarget.ToPage page) {
        return Stream.of(query.split("&", -1))
                .map(pair -> pair.replaceFirst("=.*", ""))
                .anyMatch(name ->
                        page.page().declaresParameter(name) && !page.variables().containsKey(name));
    }

    /** False for a feed, whose URL users copy into a feed reader. */
    private boolean hasRenderedVariant(String path, RouteTarget.ToFile file) {
        if (!file.styled() || !file.asPage().equals(offlineRenderer.findTarget(Router.toRenderedPath(path)))) {
            return false;
        }
        XdmNode document =
                offlineRenderer.generation().xmlCache().getDocument(file.path()).value();
        return document != null
                && !FEED_ROOT_ELEMENTS.contains(
                        document.getOutermostElement().getNodeName().getLocalName());
    }

    List<String> getLinkedPaths() {
        return linkedPaths;
    }

    List<String> getNotes() {
        return notes;
    }
}
