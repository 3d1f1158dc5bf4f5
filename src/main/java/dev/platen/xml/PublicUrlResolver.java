package dev.platen.xml;

import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Maps the URLs under which the server publishes the files of {@code public/} to their paths.
 *
 * @param authority the request's host and port. If it is null, as in a command, every origin counts as the server's
 */
public record PublicUrlResolver(
        String contextPath, @Nullable String authority) {

    /** Each {@code ../} costs one more parse of the URL. */
    private static final int MAX_CLAMPED_HREF_LENGTH = 2_048;

    /** A protocol-relative URL has the scheme {@code public} once it is resolved against a {@link SiteUri}. */
    private static final Pattern URL_WITH_AUTHORITY = Pattern.compile("(?is)(?:https?:|public:)?//([^/?#]+)(/.*)");

    private static final Pattern DEFAULT_PORT = Pattern.compile(":(80|443)$");
    private static final String ROOT_URI = SiteUri.of("public/");

    public static boolean hasAuthority(String href) {
        return URL_WITH_AUTHORITY.matcher(href).matches();
    }

    /**
     * Returns the path of the existing file that {@code href} references by the server's origin or context path, or
     * null. A root-relative URL is first resolved without the context path.
     */
    public @Nullable String findFile(String href, String baseUri, Predicate<String> exists) {
        Matcher url = URL_WITH_AUTHORITY.matcher(href);
        boolean isAbsolute = url.matches();
        String clampedPath = isAbsolute ? null : resolveAboveRoot(href, baseUri);
        if (clampedPath != null) {
            return exists.test(clampedPath) ? clampedPath : null;
        }
        if (isAbsolute ? !isOwnAuthority(url.group(1)) : contextPath.isEmpty()) {
            return null;
        }
        String path = isAbsolute ? SiteUri.resolve(url.group(2), ROOT_URI) : SiteUri.resolve(href, baseUri);
        String prefix = "public" + contextPath + "/";
        if (path == null || !path.startsWith(prefix) || (!isAbsolute && exists.test(path))) {
            return null;
        }
        String file = "public/" + path.substring(prefix.length());
        return exists.test(file) ? file : null;
    }

    /** URL resolution ignores {@code ..} segments above the root. Returns null if {@code href} has none. */
    private static @Nullable String resolveAboveRoot(String href, String baseUri) {
        if (href.length() > MAX_CLAMPED_HREF_LENGTH
                || !href.contains("../")
                || !baseUri.startsWith(ROOT_URI)
                || SiteUri.resolveCached(href, baseUri) != null) {
            return null;
        }
        String path = null;
        for (String rest = href; path == null && rest.contains("../"); ) {
            rest = rest.replaceFirst("\\.\\./", "");
            path = SiteUri.resolve(rest, baseUri);
        }
        return path != null && path.startsWith("public/") ? path : null;
    }

    /** Ignores the scheme, which a proxy that terminates TLS changes. */
    private boolean isOwnAuthority(String candidate) {
        return authority == null || stripDefaultPort(authority).equalsIgnoreCase(stripDefaultPort(candidate));
    }

    private static String stripDefaultPort(String hostAndPort) {
        return DEFAULT_PORT.matcher(hostAndPort).replaceFirst("");
    }
}
