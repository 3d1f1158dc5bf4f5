package dev.platen.site.routing;

import dev.platen.site.pages.PageArguments;
import dev.platen.site.pages.PageDefinition;
import dev.platen.site.pages.RequestValues;
import dev.platen.xml.saxon.UriSyntax;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The result of routing a request path. */
public sealed interface RouteTarget {

    /** A page, with the path variables that its route captured. */
    record ToPage(PageDefinition page, Map<String, String> variables) implements RouteTarget {

        /** Returns the page's validated arguments. A path variable takes precedence over {@code query}. */
        public PageArguments resolveArguments(RequestValues query) {
            return page.resolveArguments(
                    name -> variables.containsKey(name) ? Stream.of(variables.get(name)) : query.getValues(name));
        }
    }

    /** A redirect. {@code location} includes the context path and language prefix. */
    record Redirect(String location, int status) implements RouteTarget {

        /** Returns the encoded location, with the request's {@code query} unless it has its own. */
        public String createLocation(@Nullable String query) {
            String url = UriSyntax.encodeIri(location);
            return query == null || url.contains("?")
                    ? url
                    : url.replaceFirst("#|$", Matcher.quoteReplacement("?" + query) + "$0");
        }
    }

    /**
     * A file in {@code public/}.
     *
     * @param styled whether it has an {@code xml-stylesheet} instruction, and is therefore rendered for a browser
     *     navigation
     */
    record ToFile(String path, boolean styled) implements RouteTarget {

        public ToPage asPage() {
            return new ToPage(PageDefinition.ofDocument(path), Map.of());
        }
    }

    /** The {@code <proxy>} route whose {@code path} attribute is {@code pattern}. */
    record ToProxy(String pattern) implements RouteTarget {}

    /** No page and no file. */
    record NotFound() implements RouteTarget {}
}
