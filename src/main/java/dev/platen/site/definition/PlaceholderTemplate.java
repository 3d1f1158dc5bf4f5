package dev.platen.site.definition;

import dev.platen.site.files.SiteRootResolver;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Text with <code>{name}</code> placeholders for parameter values. The caller encodes each value for its context. In a
 * path, <code>{name}</code> fills one segment and <code>{*name}</code> one or more.
 */
public record PlaceholderTemplate(String text) {

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\*?([^{}]*)}");
    private static final Pattern MISPLACED_MULTI_SEGMENT = Pattern.compile("(?<!/)\\{\\*[^{}]*}");

    public List<String> getNames() {
        return PLACEHOLDER
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .distinct()
                .toList();
    }

    public String expand(UnaryOperator<String> values) {
        return PLACEHOLDER.matcher(text).replaceAll(match -> Matcher.quoteReplacement(values.apply(match.group(1))));
    }

    /** Whether every placeholder for {@code name} is written <code>{*name}</code>. */
    public boolean isMultiSegment(String name) {
        return text.contains("{*" + name + "}") && !text.contains("{" + name + "}");
    }

    /** Returns {@code value} without the leading slash that a route's <code>{*name}</code> captures. */
    public String trimValue(String name, String value) {
        return isMultiSegment(name) && value.startsWith("/") ? value.substring(1) : value;
    }

    /** Expands a site path. Returns null if a value has too many segments, or one that is empty or hidden. */
    public @Nullable String expandPath(UnaryOperator<String> values) {
        UnaryOperator<String> trimmedValues = name -> trimValue(name, values.apply(name));
        for (String name : getNames()) {
            String value = trimmedValues.apply(name);
            if (!SiteRootResolver.isVisible(value) || (value.contains("/") && !isMultiSegment(name))) {
                return null;
            }
        }
        return expand(trimmedValues);
    }

    /** Returns the glob that matches every result of {@link #expandPath}. */
    public String toGlob() {
        return PLACEHOLDER.matcher(text).replaceAll(match -> match.group().startsWith("{*") ? "**/*" : "*");
    }

    /** Returns the value of {@code name} for which {@link #expandPath} gives {@code path}, or null if there is none. */
    public @Nullable String extractValue(String name, String path) {
        StringBuilder regex = new StringBuilder();
        int end = 0;
        boolean captured = false;
        for (Matcher placeholder = PLACEHOLDER.matcher(text); placeholder.find(); end = placeholder.end()) {
            boolean captures = !captured && placeholder.group(1).equals(name);
            captured |= captures;
            regex.append(Pattern.quote(text.substring(end, placeholder.start())))
                    .append(captures ? "(" : "(?:")
                    .append(placeholder.group().startsWith("{*") ? ".+)" : "[^/]+)");
        }
        Matcher match =
                Pattern.compile(regex + Pattern.quote(text.substring(end))).matcher(path);
        return captured && match.matches() ? match.group(1) : null;
    }

    /** Reports a <code>{*name}</code> that does not start a segment, since it could select a sibling directory. */
    public void validateSegments(String attribute, DefinitionElement element) {
        MISPLACED_MULTI_SEGMENT
                .matcher(text)
                .results()
                .forEach(match -> element.report("%s in %s fills whole path segments, so it must follow a /"
                        .formatted(match.group(), attribute)));
    }

    /** Reports each <code>{*name}</code> of {@code route} for which this path, that of {@code owner}, takes one segment. */
    public void validateRoute(String owner, DefinitionElement route) {
        String pattern = String.valueOf(route.getAttribute("path"));
        getNames().stream()
                .filter(name -> pattern.contains("{*" + name + "}") && !isMultiSegment(name))
                .forEach(name ->
                        route.report("{*%s} captures several segments, but %s takes one; write {*%1$s} there too"
                                .formatted(name, owner)));
    }
}
