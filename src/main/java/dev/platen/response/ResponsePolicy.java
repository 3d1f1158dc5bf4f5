package dev.platen.response;

import static java.util.Objects.requireNonNullElse;

import dev.platen.site.Generation;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.pages.FilenameTemplate;
import dev.platen.site.pages.PageDefinition;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.PathContainer;

/**
 * What a site declares about its responses. A part of the {@link Generation}.
 *
 * @param siteHeaders the headers of every response
 * @param redirectOrigins the origins to which a stylesheet may redirect
 * @param pages the declarations of each page that has any, by template path
 */
public record ResponsePolicy(
        Map<String, String> siteHeaders,
        List<CorsRule> corsRules,
        Set<String> redirectOrigins,
        Map<String, PagePolicy> pages) {

    record PagePolicy(Map<String, String> headers, @Nullable FilenameTemplate filename) {

        static final PagePolicy NONE = new PagePolicy(Map.of(), null);
    }

    private static final ResponsePolicy NONE = new ResponsePolicy(Map.of(), List.of(), Set.of(), Map.of());

    public static ResponsePolicy of(Generation generation) {
        return requireNonNullElse(generation.getPart(ResponsePolicy.class), NONE);
    }

    /** Returns the origins of all rules that match {@code path}; empty if none matches. */
    public Set<String> findCorsOrigins(LocalizedPath path) {
        PathContainer segments = PathContainer.parsePath(path.path());
        return corsRules.stream()
                .filter(rule -> rule.path().matches(segments))
                .flatMap(rule -> rule.origins().stream())
                .collect(Collectors.toSet());
    }

    PagePolicy getPagePolicy(PageDefinition page) {
        return pages.getOrDefault(page.file(), PagePolicy.NONE);
    }
}
