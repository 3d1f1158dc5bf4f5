package dev.platen.site.routing;

import java.util.Map;
import java.util.regex.Pattern;

/**
 * The stylesheet of the public documents that name none.
 *
 * @param path its site path, in {@code public/}
 * @param parameters the values of its global parameters, as strings
 */
public record DefaultStylesheet(String path, Map<String, String> parameters) {

    private static final Pattern DOCUMENT = Pattern.compile("(?is)public/.*\\.(xml|rss|atom|rdf|opml)");

    boolean appliesTo(String documentPath) {
        return DOCUMENT.matcher(documentPath).matches();
    }
}
