package dev.platen.site.routing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.site.files.UnicodeNames;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.i18n.SupportedLanguages;
import dev.platen.site.pages.PageDefinition;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.PathContainer;
import org.springframework.util.StringUtils;
import org.springframework.web.util.UriUtils;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/** The routes of a site's pages and redirects. Immutable. */
public final class RouteTable {

    private static final Pattern VARIABLE = Pattern.compile("\\{\\*?([^{}:]+)(?::(?:[^{}]|\\{[^{}]*})*)?}");

    interface Destination {
        RouteTarget createTarget(LocalizedPath localizedPath, Map<String, String> variables);
    }

    /** A pattern route. {@code nfcPattern} is the same object as {@code pattern} if that is already in NFC. */
    record Route(PathPattern pattern, PathPattern nfcPattern, Destination destination) {

        static Route of(PathPattern pattern, Destination destination) {
            String nfcText = UnicodeNames.normalizeName(pattern.getPatternString());
            return new Route(
                    pattern,
                    nfcText.equals(pattern.getPatternString())
                            ? pattern
                            : PathPatternParser.defaultInstance.parse(nfcText),
                    destination);
        }
    }

    private final Map<String, Destination> exact;
    private final List<Route> patterns;
    private final Map<String, PageDefinition> errorPages;
    private final Map<String, PageDefinition> pagePaths;
    private final Set<String> redirectPaths;

    /**
     * Takes ownership of the collections. The keys of {@code exact} are in NFC; {@code patterns} is sorted by
     * specificity.
     */
    RouteTable(
            Map<String, Destination> exact,
            List<Route> patterns,
            Map<String, PageDefinition> errorPages,
            Map<String, PageDefinition> pagePaths,
            Set<String> redirectPaths) {
        this.exact = exact;
        this.patterns = patterns;
        this.errorPages = errorPages;
        this.pagePaths = pagePaths;
        this.redirectPaths = redirectPaths;
    }

    public static RouteTable none() {
        return new RouteTable(Map.of(), List.of(), Map.of(), Map.of(), Set.of());
    }

    /**
     * Returns the {@code Location} of a redirect to the template {@code to}, for a request to {@code localizedPath}.
     */
    static String expandLocation(
            String to, SupportedLanguages languages, LocalizedPath localizedPath, Map<String, String> variables) {
        String expanded = VARIABLE.matcher(to).replaceAll(variable -> {
            String value = variables.getOrDefault(variable.group(1), "");
            // After a host name, the leading slash of {*rest} is retained, or a client could extend the host name.
            if (variable.start() == 0 || "/=#".indexOf(to.charAt(variable.start() - 1)) >= 0) {
                value = StringUtils.trimLeadingCharacter(value, '/');
            }
            return UriUtils.encode(value, UTF_8).replace("%2F", "/");
        });
        if (!LocalizedPath.isLocal(to)) {
            return expanded;
        }
        // Browsers cache redirects, so the language prefix is added only if the request had one.
        return localizedPath.contextPath()
                + (localizedPath.prefixed() && languages.findPathLanguage(to) == null ? localizedPath.linkPrefix() : "")
                + expanded.replaceFirst("^/+", "/");
    }

    /** Replaces each variable in {@code pattern} with its value. */
    public static String expandPattern(String pattern, UnaryOperator<String> values) {
        return VARIABLE.matcher(pattern)
                .replaceAll(variable -> Matcher.quoteReplacement(values.apply(variable.group(1))));
    }

    public static List<String> getVariableNames(String pattern) {
        return VARIABLE.matcher(pattern)
                .results()
                .map(variable -> variable.group(1))
                .toList();
    }

    /**
     * Finds the page or redirect with exactly this path. A directory's index also matches without the trailing slash.
     */
    @Nullable
    RouteTarget findExactMatch(LocalizedPath localizedPath) {
        String path = UnicodeNames.normalizeName(localizedPath.path());
        Destination destination = exact.get(path);
        if (destination == null) {
            destination = exact.get(path + "/");
        }
        return destination == null ? null : destination.createTarget(localizedPath, Map.of());
    }

    /** Whether {@code localizedPath} is that of a page without route variables, or an alias of one. */
    public boolean isFixedPage(LocalizedPath localizedPath) {
        return findExactMatch(localizedPath) instanceof RouteTarget.ToPage;
    }

    @Nullable
    RouteTarget findPatternMatch(LocalizedPath localizedPath) {
        if (patterns.isEmpty()) {
            return null;
        }
        String nfcText = UnicodeNames.normalizeName(localizedPath.path());
        boolean pathIsNfc = nfcText.equals(localizedPath.path());
        PathContainer path = parseSegments(localizedPath.path());
        PathContainer nfcPath = pathIsNfc ? path : parseSegments(nfcText);
        for (Route route : patterns) {
            PathPattern.PathMatchInfo match = route.pattern().matchAndExtract(path);
            // The path is matched as sent first, so that variables are normalized only if the match requires it.
            if (match == null && !(pathIsNfc && route.nfcPattern().equals(route.pattern()))) {
                match = route.nfcPattern().matchAndExtract(nfcPath);
            }
            if (match != null) {
                return route.destination().createTarget(localizedPath, match.getUriVariables());
            }
        }
        return null;
    }

    /** Escapes semicolons, which Spring would parse as the start of matrix parameters. */
    private static PathContainer parseSegments(String path) {
        return PathContainer.parsePath(path.replace(";", "%3B"));
    }

    /**
     * Returns the site's error page for {@code status}, such as {@code pages/404.xml} or else {@code pages/4xx.xml}, with
     * the variable {@code status}. Returns null if there is none.
     */
    public RouteTarget.@Nullable ToPage findErrorTarget(int status) {
        String code = Integer.toString(status);
        PageDefinition page = errorPages.getOrDefault(code, errorPages.get(status / 100 + "xx"));
        return page == null ? null : new RouteTarget.ToPage(page, Map.of("status", code));
    }

    public boolean isErrorPage(PageDefinition page) {
        return errorPages.containsValue(page);
    }

    /** Returns the pages whose routes have no variables, by path. */
    public Map<String, PageDefinition> getPagePaths() {
        return Collections.unmodifiableMap(pagePaths);
    }

    /** Returns the paths of the redirects that have no variables. */
    public Set<String> getRedirectPaths() {
        return Collections.unmodifiableSet(redirectPaths);
    }
}
