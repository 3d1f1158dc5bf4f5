package dev.platen.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.platen.xml.saxon.UriSyntax;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;

/**
 * Converts between site paths and the URIs that parsers and stylesheets use. The URIs contain no file system path, so a
 * compiled stylesheet stays valid if the site's root moves, and no message exposes a server path. {@code public/} has a
 * separate scheme, so that {@code /style.xsl} resolves there as it does in a browser.
 *
 * <p>The path of an HTTP URL is that URL with its query. Only a proxy's {@link FileAccessScope} includes one.
 */
public final class SiteUri {

    private static final String SITE_PREFIX = "site:/";
    private static final String PUBLIC_PREFIX = "public:/";
    private static final String PUBLIC_DIRECTORY = "public/";

    private record Reference(String href, String baseUri) {}

    private static final int MAX_CACHED_HREF_LENGTH = 200;
    private static final Cache<Reference, Optional<String>> RESOLVED_PATHS =
            Caffeine.newBuilder().executor(Runnable::run).maximumSize(4096).build();

    private SiteUri() {}

    public static String of(String path) {
        if (SiteFiles.isUrl(path)) {
            return path;
        }
        String encoded = UriUtils.encodePath(path, UTF_8);
        return SiteFiles.isPublic(path)
                ? PUBLIC_PREFIX + encoded.substring(PUBLIC_DIRECTORY.length())
                : SITE_PREFIX + encoded;
    }

    /** Resolves {@code href} against {@code baseUri} to a site path, or returns null if it is outside the site. */
    public static @Nullable String resolve(String href, @Nullable String baseUri) {
        try {
            String escaped = UriSyntax.encodeIri(href.strip());
            if (escaped.startsWith("?") && baseUri != null && SiteFiles.isUrl(baseUri)) {
                // java.net.URI would drop the last path segment.
                return toSitePath(baseUri.replaceFirst("\\?.*", "") + escaped);
            }
            return toSitePath(UriSyntax.resolveUri(escaped, baseUri));
        } catch (URISyntaxException e) {
            return null;
        }
    }

    /** As {@link #resolveCached}, but also returns null if {@code href} has a fragment identifier. */
    public static @Nullable String resolveFileCached(String href, String baseUri) {
        return href.indexOf('#') >= 0 ? null : resolveCached(href, baseUri);
    }

    /** As {@link #resolve}, with the result cached across renders. */
    static @Nullable String resolveCached(String href, String baseUri) {
        if (href.length() > MAX_CACHED_HREF_LENGTH || baseUri.length() > MAX_CACHED_HREF_LENGTH) {
            return resolve(href, baseUri);
        }
        return RESOLVED_PATHS
                .get(
                        new Reference(href, baseUri),
                        unused -> Optional.ofNullable(href.isBlank() ? toSitePath(baseUri) : resolve(href, baseUri)))
                .orElse(null);
    }

    /** Returns the site path of the absolute {@code uri}, without its query, or null if it is outside the site. */
    public static @Nullable String toSitePath(@Nullable String uri) {
        if (uri != null && SiteFiles.isUrl(uri)) {
            return uri.indexOf('#') < 0 ? uri : uri.substring(0, uri.indexOf('#'));
        }
        if (uri == null || !(uri.startsWith(SITE_PREFIX) || uri.startsWith(PUBLIC_PREFIX))) {
            return null;
        }
        try {
            URI parsed = new URI(uri.replace(" ", "%20")).normalize();
            String path = parsed.getPath();
            if (parsed.getRawAuthority() != null || path.contains("/../") || path.endsWith("/..")) {
                return null;
            }
            return (uri.startsWith(PUBLIC_PREFIX) ? PUBLIC_DIRECTORY : "") + path.substring(1);
        } catch (URISyntaxException e) {
            return null;
        }
    }

    /** Returns a reference that resolves against {@code baseUri} to {@code uri}; relative if both have the same root. */
    public static String relativize(String uri, String baseUri) {
        if (!uri.startsWith(SITE_PREFIX) || !baseUri.startsWith(SITE_PREFIX)) {
            return uri;
        }
        String directory = baseUri.substring(0, baseUri.lastIndexOf('/') + 1);
        StringBuilder reference = new StringBuilder();
        while (!uri.startsWith(directory)) {
            directory = directory.substring(0, directory.lastIndexOf('/', directory.length() - 2) + 1);
            reference.append("../");
        }
        reference.append(uri, directory.length(), uri.length());
        // Without the prefix, a colon would end a scheme, and an empty reference would be the base's file.
        return (reference.isEmpty() || reference.indexOf(":") >= 0 ? "./" : "") + reference;
    }

    /** Replaces the site URIs in a Saxon {@code message} with site paths. */
    public static String replaceUrisWithPaths(String message) {
        return message.replace(SITE_PREFIX, "")
                .replace(PUBLIC_PREFIX, PUBLIC_DIRECTORY)
                .replaceAll("\\?Strip(None|All)", "");
    }
}
