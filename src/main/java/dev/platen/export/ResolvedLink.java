package dev.platen.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;

/**
 * The target of a link on the same host as its page.
 *
 * @param path from the host's root, decoded
 * @param query as written, and empty if there is none
 */
record ResolvedLink(String path, String query) {

    private static final Pattern EXTERNAL_URL = Pattern.compile("(?s)([a-zA-Z][\\w+.-]*:|//).*");
    private static final Pattern PATH_AND_QUERY = Pattern.compile("([^?#]*)\\??([^#]*)");

    /** Resolves {@code href} as a browser does on the page at {@code base}. Null if it names another host. */
    static @Nullable ResolvedLink resolve(String href, String base) {
        String normalized = href.strip().replaceAll("[\t\r\n]", "").replace('\\', '/');
        Matcher parts = PATH_AND_QUERY.matcher(normalized);
        if (EXTERNAL_URL.matcher(normalized).matches() || !parts.lookingAt()) {
            return null;
        }
        if (parts.group(1).isEmpty()) {
            return new ResolvedLink(base, parts.group(2));
        }
        String decoded = UriUtils.decode(parts.group(1).replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
        String absolute = decoded.startsWith("/") ? decoded : base.substring(0, base.lastIndexOf('/') + 1) + decoded;
        String path = URI.create(encodePath(absolute.replaceAll("/+", "/")))
                .normalize()
                .getPath();
        return new ResolvedLink(path.replaceFirst("^(/\\.\\.(?=/|$))+/?", "/"), parts.group(2));
    }

    /** Whether the target of {@code href} depends on the directory of its page. */
    static boolean isRelative(String href) {
        String normalized = href.strip();
        return !normalized.isEmpty()
                && "/\\?#".indexOf(normalized.charAt(0)) < 0
                && !EXTERNAL_URL.matcher(normalized).matches();
    }

    static String encodePath(String path) {
        return UriUtils.encodePath(path, UTF_8);
    }
}
