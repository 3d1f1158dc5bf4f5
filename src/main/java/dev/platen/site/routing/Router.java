package dev.platen.site.routing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.platen.site.files.StylesheetHrefCache;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.pages.PageDefinition;
import dev.platen.xml.XmlDocumentProvider;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import org.springframework.web.util.UriUtils;

/** Resolves a request path against a generation's routes and the files of {@code public/}. */
public record Router(
        RouteTable routes,
        XmlDocumentProvider xml,
        StylesheetHrefCache stylesheetHrefs,
        @Nullable DefaultStylesheet defaultStylesheet) {

    /** The file types that a browser never parses as XML. Any other may be, depending on the server's media types. */
    private static final Pattern NON_XML_FILE = Pattern.compile(
            "(?is).*\\.(html?|txt|md|php|css|m?js|json|png|jpe?g|gif|webp|ico|woff2?|pdf|zip|gz|mp[34])");

    private static final List<String> INDEX_FILES = List.of("index.html", "index.htm", "index.xml");

    /** An exact route takes precedence over a file, and a file with an extension over a pattern route. */
    public RouteTarget findTarget(LocalizedPath localizedPath) {
        String path = localizedPath.path();
        boolean hasExtension = path.lastIndexOf('.') > path.lastIndexOf('/');
        RouteTarget target = routes.findExactMatch(localizedPath);
        if (target == null) {
            target = hasExtension ? findPublicFile(localizedPath) : routes.findPatternMatch(localizedPath);
        }
        if (target == null) {
            target = hasExtension ? routes.findPatternMatch(localizedPath) : findPublicFile(localizedPath);
        }
        if (target == null && path.length() > 1 && path.endsWith("/")) {
            target = redirectWithoutTrailingSlash(localizedPath);
        }
        return requireNonNullElse(target, new RouteTarget.NotFound());
    }

    private @Nullable RouteTarget redirectWithoutTrailingSlash(LocalizedPath localizedPath) {
        String path = localizedPath.path().substring(0, localizedPath.path().length() - 1);
        LocalizedPath withoutSlash = new LocalizedPath(
                localizedPath.contextPath(),
                localizedPath.language(),
                path,
                localizedPath.prefixed(),
                localizedPath.linkPrefix());
        return routes.findExactMatch(withoutSlash) == null && routes.findPatternMatch(withoutSlash) == null
                ? null
                : createRedirect(localizedPath, path);
    }

    /** For a path with the language prefix {@code /fr}, {@code public/fr/a.png} overrides {@code public/a.png}. */
    private @Nullable RouteTarget findPublicFile(LocalizedPath localizedPath) {
        String path = LocalizedPath.unescape(localizedPath.path());
        RouteTarget target = localizedPath.prefixed()
                ? findPublicFile("public" + localizedPath.linkPrefix() + path, localizedPath)
                : null;
        return target == null ? findPublicFile("public" + path, localizedPath) : target;
    }

    private @Nullable RouteTarget findPublicFile(String path, LocalizedPath localizedPath) {
        if (path.endsWith("/")) {
            return findIndexFile(path);
        }
        if (xml.getFiles().getVersion(path) != null) {
            return new RouteTarget.ToFile(path, isStyled(path));
        }
        if (path.endsWith(".html")) {
            String name = StringUtils.stripFilenameExtension(path);
            for (String document : List.of(name + ".xml", name)) {
                if (toRenderedPath(document).equals(path) && isStyled(document)) {
                    return new RouteTarget.ToPage(PageDefinition.ofDocument(document), Map.of());
                }
            }
        }
        // Relative links in a directory's index file need the trailing slash.
        return findIndexFile(path + "/") == null ? null : createRedirect(localizedPath, localizedPath.path() + "/");
    }

    private @Nullable RouteTarget findIndexFile(String directory) {
        for (String name : INDEX_FILES) {
            String path = directory + name;
            if (xml.getFiles().getVersion(path) != null) {
                return isStyled(path)
                        ? new RouteTarget.ToPage(PageDefinition.ofDocument(path), Map.of())
                        : new RouteTarget.ToFile(path, false);
            }
        }
        return null;
    }

    /** Returns the path at which every client gets a styled file rendered: {@code a.html} or {@code a.svg.html}. */
    public static String toRenderedPath(String path) {
        return (path.endsWith(".xml") ? StringUtils.stripFilenameExtension(path) : path) + ".html";
    }

    /** Returns the default stylesheet if there is one and it renders the document at {@code path}; else null. */
    public @Nullable DefaultStylesheet findDefaultStylesheet(String path, XmlDocumentProvider documents) {
        return defaultStylesheet != null
                        && defaultStylesheet.appliesTo(path)
                        && documents.getFiles().getVersion(path) != null
                        && stylesheetHrefs.getHref(path, documents) == null
                ? defaultStylesheet
                : null;
    }

    /** Whether the file is rendered for a browser, by the stylesheet that it names or by the default one. */
    public boolean isStyled(String path) {
        return !NON_XML_FILE.matcher(path).matches()
                && (stylesheetHrefs.getHref(path, xml) != null || findDefaultStylesheet(path, xml) != null);
    }

    /** Returns a permanent redirect to {@code path}, which has the form of {@link LocalizedPath#path}. */
    public static RouteTarget.Redirect createRedirect(LocalizedPath requestPath, String path) {
        String encoded = UriUtils.encodePath(LocalizedPath.unescape(path), UTF_8);
        return new RouteTarget.Redirect(
                requestPath.contextPath() + (requestPath.prefixed() ? requestPath.linkPrefix() : "") + encoded, 301);
    }
}
