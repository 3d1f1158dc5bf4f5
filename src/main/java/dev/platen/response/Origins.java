package dev.platen.response;

import dev.platen.site.definition.DefinitionElement;
import java.net.URI;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Serializes origins as browsers do in the {@code Origin} header. */
final class Origins {

    private Origins() {}

    /** Returns the origin of an absolute HTTP or HTTPS URL without user information, or else null. */
    static @Nullable String findOrigin(URI url) {
        String scheme = String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT);
        if (!Set.of("http", "https").contains(scheme) || url.getHost() == null || url.getRawUserInfo() != null) {
            return null;
        }
        boolean defaultPort = url.getPort() == -1 || url.getPort() == (scheme.equals("http") ? 80 : 443);
        return scheme + "://" + url.getHost().toLowerCase(Locale.ROOT) + (defaultPort ? "" : ":" + url.getPort());
    }

    /** Reads a list of origins, and reports each token that is not one. */
    static Set<String> read(DefinitionElement element, String attribute) {
        Set<String> origins = new HashSet<>();
        for (String token : element.getTokens(attribute)) {
            String origin = token.matches("[^/]+//[^/?#]+/?") ? parseOrigin(token) : null;
            if (origin == null) {
                element.report("\"%s\" in %s must be an origin such as https://app.example, without a path"
                        .formatted(token, attribute));
            } else {
                origins.add(origin);
            }
        }
        return origins;
    }

    /** Like {@link #findOrigin}, but also returns null if {@code url} is null or malformed. */
    static @Nullable String parseOrigin(@Nullable String url) {
        try {
            return url == null ? null : findOrigin(URI.create(url));
        } catch (IllegalArgumentException malformed) {
            return null;
        }
    }
}
