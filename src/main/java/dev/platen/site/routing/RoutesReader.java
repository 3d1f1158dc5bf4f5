package dev.platen.site.routing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.NameSuggester;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.definition.PlaceholderTemplate;
import dev.platen.site.files.UnicodeNames;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.i18n.SupportedLanguages;
import dev.platen.site.pages.PageDefinition;
import dev.platen.site.routing.RouteTable.Destination;
import dev.platen.site.routing.RouteTable.Route;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/** Builds the {@link RouteTable} of a site, and reports malformed and duplicate routes. */
public final class RoutesReader {

    private static final Pattern ERROR_PAGE = Pattern.compile("(?i)pages/([45](?:\\d\\d|xx))\\.(xml|htmx)");
    private static final Pattern ENCODED = Pattern.compile("(%\\p{XDigit}{2})+");
    private static final Pattern QUERY = Pattern.compile("\\?\\w+=");
    private static final Set<Integer> REDIRECT_STATUSES = Set.of(301, 302, 303, 307, 308);

    private final SupportedLanguages languages;
    private final Map<String, Destination> exact = new HashMap<>();
    private final List<Route> patterns = new ArrayList<>();
    private final Map<String, PageDefinition> errorPages = new HashMap<>();
    private final Map<String, PageDefinition> pagePaths = new TreeMap<>();
    private final Set<String> redirectPaths = new TreeSet<>();
    private final Map<String, DefinitionElement> ownersByPath = new HashMap<>();

    private RoutesReader(SupportedLanguages languages) {
        this.languages = languages;
    }

    /**
     * Reads the routes and redirects of {@code site}, and routes each remaining page by its file name.
     *
     * @param unreadablePaths templates that exist but do not parse; a route to one reports no additional error
     */
    public static RouteTable read(
            DefinitionElement site,
            SupportedLanguages languages,
            Map<PageDefinition, DefinitionElement> templates,
            Set<String> unreadablePaths) {
        return new RoutesReader(languages).read(site, templates, unreadablePaths);
    }

    private RouteTable read(
            DefinitionElement site, Map<PageDefinition, DefinitionElement> templates, Set<String> unreadablePaths) {
        Map<String, PageDefinition> pages = new TreeMap<>();
        templates.keySet().forEach(page -> pages.put(page.file(), page));
        Map<String, PageDefinition> unrouted = new TreeMap<>(pages);
        for (DefinitionElement route : site.getChildren("route")) {
            String file = route.getPath("page");
            PageDefinition page = file == null ? null : pages.get(file);
            if (page != null) {
                unrouted.remove(file);
                addRoute(route, page);
            } else if (file != null && !unreadablePaths.contains(file)) {
                route.report("there is no page " + file + NameSuggester.suggest(file, pages.keySet()));
            }
        }
        site.getChildren("redirect").forEach(redirect -> addRedirect(redirect));
        for (DefinitionElement proxy : site.getChildren("proxy")) {
            RouteTarget target = new RouteTarget.ToProxy(requireNonNullElse(proxy.getAttribute("path"), ""));
            addDestination(proxy, (localizedPath, variables) -> target);
        }
        unrouted.values().forEach(page -> addFileRoutes(page, requireNonNull(templates.get(page))));
        patterns.sort(Comparator.comparing(Route::pattern, PathPattern.SPECIFICITY_COMPARATOR));
        return new RouteTable(exact, patterns, errorPages, pagePaths, redirectPaths);
    }

    private void addRoute(DefinitionElement route, PageDefinition page) {
        PathPattern pattern =
                addDestination(route, (localizedPath, variables) -> new RouteTarget.ToPage(page, variables));
        if (pattern == null) {
            return;
        }
        if (!pattern.hasPatternSyntax()) {
            pagePaths.put(pattern.getPatternString(), page);
        }
        RouteTable.getVariableNames(pattern.getPatternString()).stream()
                .filter(name -> !page.declaresParameter(name))
                .forEach(name ->
                        route.report("%s has no <param name=\"%s\"/> to take {%2$s}".formatted(page.file(), name)));
        new PlaceholderTemplate(requireNonNullElse(page.document(), ""))
                .validateRoute("the document of " + page.file(), route);
    }

    private void addRedirect(DefinitionElement redirect) {
        String to = requireNonNullElse(redirect.getAttribute("to"), "/");
        int status = requireNonNullElse(redirect.getInteger("status", 301, 308), 301);
        if (!REDIRECT_STATUSES.contains(status)) {
            redirect.report("status must be 301, 302, 303, 307 or 308");
        }
        PathPattern pattern = addDestination(
                redirect,
                (localizedPath, variables) -> new RouteTarget.Redirect(
                        RouteTable.expandLocation(to, languages, localizedPath, variables), status));
        if (pattern == null) {
            return;
        }
        if (!pattern.hasPatternSyntax()) {
            redirectPaths.add(pattern.getPatternString());
        }
        List<String> captured = RouteTable.getVariableNames(pattern.getPatternString());
        RouteTable.getVariableNames(to).stream()
                .filter(name -> !captured.contains(name))
                .forEach(name -> redirect.report(
                        "to uses {%s}, which path lacks%s".formatted(name, NameSuggester.suggest(name, captured))));
        if (UnicodeNames.normalizeName(decodePath(languages.stripLanguage(to)))
                .equals(UnicodeNames.normalizeName(pattern.getPatternString()))) {
            redirect.report("this redirect leads to itself");
        }
    }

    private @Nullable PathPattern addDestination(DefinitionElement route, Destination destination) {
        PathPattern pattern = route.parseAttribute("path", "a pattern such as /products/{id}", text -> {
            Assert.isTrue(text.startsWith("/"), "not from the root");
            return PathPatternParser.defaultInstance.parse(decodePath(text));
        });
        if (pattern != null && QUERY.matcher(pattern.getPatternString()).find()) {
            route.report("path is matched without the query; leave out the ? and what follows it");
        }
        if (pattern == null || !registerPath(pattern.getPatternString(), route)) {
            return null;
        }
        if (pattern.hasPatternSyntax()) {
            patterns.add(Route.of(pattern, destination));
        } else {
            exact.put(UnicodeNames.normalizeName(pattern.getPatternString()), destination);
        }
        return pattern;
    }

    /** Converts a percent-encoded {@code path} to the form of {@link LocalizedPath#path}. */
    private static String decodePath(String path) {
        return ENCODED.matcher(path)
                .replaceAll(escapes ->
                        Matcher.quoteReplacement(LocalizedPath.escape(LocalizedPath.unescape(escapes.group()))));
    }

    private void addFileRoutes(PageDefinition page, DefinitionElement template) {
        Matcher error = ERROR_PAGE.matcher(page.file());
        if (error.matches()) {
            errorPages.put(error.group(1).toLowerCase(Locale.ROOT), page);
            return;
        }
        String withExtension =
                LocalizedPath.escape(UnicodeNames.normalizeName(page.file().substring("pages".length())));
        String path = StringUtils.stripFilenameExtension(withExtension);
        List<String> paths = new ArrayList<>(List.of(path, withExtension));
        if (path.endsWith("/index")) {
            paths.add(0, path.substring(0, path.length() - "index".length()));
        }
        RouteTarget target = new RouteTarget.ToPage(page, Map.of());
        if (paths.stream().allMatch(alias -> registerPath(alias, template))) {
            paths.forEach(alias -> exact.put(alias, (localizedPath, variables) -> target));
            pagePaths.put(paths.get(0), page);
        }
    }

    private boolean registerPath(String path, DefinitionElement owner) {
        String language = languages.findPathLanguage(path);
        if (language != null) {
            owner.report("%s cannot be routed: it means %s in the language %s, and each route serves every language"
                    .formatted(path, languages.stripLanguage(path), language));
            return false;
        }
        DefinitionElement first =
                ownersByPath.putIfAbsent(UnicodeNames.normalizeName(path).replaceAll("\\{\\w+}", "{}"), owner);
        if (first != null) {
            owner.report("%s is already routed by %s:%d"
                    .formatted(path, first.getFile(), first.getNode().getLineNumber()));
        }
        return first == null;
    }
}
