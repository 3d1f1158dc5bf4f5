package dev.platen.proxy;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.util.StringUtils;
import org.springframework.web.server.ResponseStatusException;

/**
 * Translates URLs and cookies between Platen's public origin and a route's upstream, for one request.
 *
 * @param publicOrigin the origin that the client addressed
 * @param publicPrefix the route's prefix with the context path and language; no trailing slash
 */
record UrlMapping(String publicOrigin, String publicPrefix, HttpUrl to) {

    /** Also matches the forms that some servers normalize: {@code ..;x}, and a backslash as the separator. */
    private static final Pattern DOT_SEGMENT =
            Pattern.compile("(?i)(?:/|%2f|%5c)(?:\\.|%2e){1,2}(?=$|[/;]|%2f|%5c|%3b)");

    private static final Pattern LEADING_PARENT_SEGMENTS = Pattern.compile("^(?:/\\.\\.(?=/))+");

    /**
     * Returns the upstream URL of a request.
     *
     * @param prefixSegmentCount the segments of {@code rawPath} that the route's prefix matched
     * @throws ResponseStatusException 400 for a dot segment, by which the path could leave {@code to}
     */
    HttpUrl mapRequest(String rawPath, int prefixSegmentCount, @Nullable String rawQuery) {
        if (DOT_SEGMENT.matcher(rawPath).find()) {
            throw new ResponseStatusException(HttpStatus.BAD_REQUEST, "The request path has a dot segment.");
        }
        int index = 0;
        for (int segment = 0; segment < prefixSegmentCount; segment++) {
            while (index < rawPath.length() && rawPath.charAt(index) == '/') {
                index++;
            }
            while (index < rawPath.length() && rawPath.charAt(index) != '/') {
                index++;
            }
        }
        return new HttpUrl(to.origin(), appendRest(rawPath.substring(index)), rawQuery == null ? "" : "?" + rawQuery);
    }

    private String appendRest(String rest) {
        return rest.isEmpty() ? to.path() : getBasePath() + rest;
    }

    private String getBasePath() {
        return StringUtils.trimTrailingCharacter(to.path(), '/');
    }

    /** Returns {@code url} on the upstream's origin, or null if it is on neither that nor the public origin. */
    @Nullable
    HttpUrl mapToUpstream(String url) {
        HttpUrl parsed = HttpUrl.parse(url);
        if (parsed == null) {
            return null;
        }
        String path = LEADING_PARENT_SEGMENTS.matcher(parsed.path()).replaceFirst("");
        if (parsed.origin().equals(to.origin())) {
            return new HttpUrl(to.origin(), path, parsed.suffix());
        }
        if (!isPublicOrigin(parsed)) {
            return null;
        }
        String rest = removePrefix(path, publicPrefix);
        return new HttpUrl(to.origin(), rest == null ? path : appendRest(rest), parsed.suffix());
    }

    /** Ignores the scheme, which differs behind a TLS terminator. */
    boolean isPublicOrigin(HttpUrl url) {
        return publicOrigin.endsWith("//" + url.getAuthority());
    }

    /** Maps a {@code Location}. One on the upstream's origin becomes root-relative; any other is unchanged. */
    String mapLocation(String location) {
        String absolute = location;
        if (location.startsWith("//")) {
            absolute = to.origin().substring(0, to.origin().indexOf("//")) + location;
        } else if (location.startsWith("/")) {
            absolute = to.origin() + location;
        }
        HttpUrl url = HttpUrl.parse(absolute);
        // A backend that reads X-Forwarded-Host redirects to the public origin, but with its own path.
        if (url == null || !(url.origin().equals(to.origin()) || isUnmappedPublicUrl(url))) {
            return location;
        }
        String path = mapPath(url.path());
        // A browser would read what follows two leading slashes as a host.
        return (path.startsWith("//") || path.startsWith("/\\") ? "/." : "") + path + url.suffix();
    }

    private boolean isUnmappedPublicUrl(HttpUrl url) {
        return isPublicOrigin(url) && !publicPrefix.isEmpty() && removePrefix(url.path(), publicPrefix) == null;
    }

    private String mapPath(String upstreamPath) {
        String rest = removePrefix(upstreamPath, getBasePath());
        String path = rest == null ? upstreamPath : publicPrefix + rest;
        return path.isEmpty() ? "/" : path;
    }

    /** Removes the {@code Domain} of a {@code Set-Cookie} value, and maps its {@code Path}. */
    String mapSetCookie(String setCookie) {
        List<String> parts = List.of(setCookie.split(";", -1));
        StringBuilder mapped = new StringBuilder(parts.get(0));
        for (String attribute : parts.subList(1, parts.size())) {
            String[] nameAndValue = attribute.split("=", 2);
            String name = nameAndValue[0].strip();
            // A browser rejects a __Host- cookie with any path but the root.
            if (name.equalsIgnoreCase("Path") && nameAndValue.length == 2 && !setCookie.startsWith("__Host-")) {
                mapped.append("; Path=").append(mapCookiePath(nameAndValue[1].strip()));
            } else if (!name.equalsIgnoreCase("Domain")) {
                mapped.append(';').append(attribute);
            }
        }
        return mapped.toString();
    }

    private String mapCookiePath(String path) {
        boolean coversRoute = removePrefix(getBasePath(), StringUtils.trimTrailingCharacter(path, '/')) != null;
        return mapPath(coversRoute ? getBasePath() : path);
    }

    /** Returns what follows the whole segments {@code prefix} in {@code path}, or null if it starts otherwise. */
    static @Nullable String removePrefix(String path, String prefix) {
        return path.equals(prefix) || path.startsWith(prefix + "/") ? path.substring(prefix.length()) : null;
    }
}
