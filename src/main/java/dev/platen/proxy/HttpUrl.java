package dev.platen.proxy;

import static java.util.Objects.requireNonNullElse;

import dev.platen.xml.saxon.UriSyntax;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.HttpHost;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP URL whose path and query are kept as sent. {@code java.net.URI} rejects characters that browsers send.
 *
 * @param origin the scheme and authority in lower case, without a default port
 * @param path starts with a slash
 * @param suffix the query and fragment with their delimiters, or empty
 */
record HttpUrl(String origin, String path, String suffix) {

    static final String BASE_URL_RULE =
            "an http or https URL without credentials, query or fragment, such as http://localhost:9000";

    private static final Pattern URL = Pattern.compile("(?is)(https?)://([^/?#\\\\@\\s]+)(/[^?#]*)?([?#].*)?");
    private static final Pattern INVALID_IN_URI = Pattern.compile("%(?!\\p{XDigit}{2})|[\\[\\]]");

    /** Returns null if {@code text} is not an absolute HTTP URL, or has user information. */
    static @Nullable HttpUrl parse(String text) {
        Matcher url = URL.matcher(text);
        return url.matches()
                ? new HttpUrl(
                        formatOrigin(url.group(1), url.group(2)),
                        requireNonNullElse(url.group(3), "/"),
                        requireNonNullElse(url.group(4), ""))
                : null;
    }

    /** Returns null unless {@code text} satisfies {@link #BASE_URL_RULE}. */
    static @Nullable HttpUrl parseBaseUrl(String text) {
        HttpUrl url = parse(text);
        try {
            return url != null && url.suffix.isEmpty() && url.toHost().getPort() <= 65_535
                    ? new HttpUrl(url.origin, UriSyntax.encodeIri(url.path), "")
                    : null;
        } catch (IllegalArgumentException invalidAuthority) {
            return null;
        }
    }

    static String formatOrigin(String scheme, String authority) {
        String origin = (scheme + "://" + authority).toLowerCase(Locale.ROOT);
        String defaultPort = origin.startsWith("https:") ? ":443" : ":80";
        return origin.endsWith(defaultPort) ? origin.substring(0, origin.length() - defaultPort.length()) : origin;
    }

    String getAuthority() {
        return origin.substring(origin.indexOf("//") + 2);
    }

    HttpHost toHost() {
        try {
            return HttpHost.create(origin);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** Returns the path and query, as in a request line. */
    String getRequestTarget() {
        int fragmentIndex = suffix.indexOf('#');
        return path + (fragmentIndex < 0 ? suffix : suffix.substring(0, fragmentIndex));
    }

    /** Returns the URL without its fragment, encoded so that it is a valid base URI. */
    String toUri() {
        return origin
                + INVALID_IN_URI
                        .matcher(UriSyntax.encodeIri(getRequestTarget()))
                        .replaceAll(invalid ->
                                "%%%02X".formatted((int) invalid.group().charAt(0)));
    }
}
