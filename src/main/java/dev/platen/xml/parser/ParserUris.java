package dev.platen.xml.parser;

import dev.platen.xml.SiteUri;
import dev.platen.xml.saxon.UriSyntax;
import java.net.URISyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Woodstox converts each system ID to a {@link java.net.URL}, which rejects the schemes of {@link SiteUri}. It is given
 * the URI behind a prefix instead. It never opens that URL, because every entity is resolved to a stream.
 */
final class ParserUris {

    private static final String PREFIX = "file:/platen/";

    private ParserUris() {}

    static String toUrl(@Nullable String uri) {
        return uri == null ? PREFIX : PREFIX + uri;
    }

    /** Null if the input has no URI. */
    static @Nullable String fromUrl(@Nullable String url) {
        return url != null && url.startsWith(PREFIX) && url.length() > PREFIX.length()
                ? url.substring(PREFIX.length())
                : null;
    }

    /** Returns {@code href} as an absolute URI, or unchanged if it cannot be resolved against {@code baseUrl}. */
    static String resolveUri(String href, @Nullable String baseUrl) {
        String baseUri = fromUrl(baseUrl);
        try {
            return baseUri == null ? href : UriSyntax.resolveUri(href, baseUri);
        } catch (URISyntaxException e) {
            return href;
        }
    }
}
