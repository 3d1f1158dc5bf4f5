package dev.platen.sources.loader;

import java.net.URI;
import org.apache.hc.client5.http.impl.DefaultSchemePortResolver;
import org.apache.hc.client5.http.utils.URIUtils;
import org.apache.hc.core5.http.HttpHost;

/** Parses, resolves and compares upstream URLs. Invalid syntax throws {@link IllegalArgumentException}. */
final class HttpUrls {

    private HttpUrls() {}

    /** Percent-encodes spaces and non-ASCII characters. */
    static URI parseUrl(String url) {
        return URI.create(URI.create(url.replace(" ", "%20")).toASCIIString());
    }

    /** {@link URI#resolve} alone drops the last path segment for a reference that has only a query. */
    static URI resolveReference(URI base, String reference) {
        return base.resolve(parseUrl(reference.startsWith("?") ? base.getRawPath() + reference : reference));
    }

    static boolean isSameOrigin(URI first, URI second) {
        HttpHost secondHost = URIUtils.extractHost(second);
        return secondHost != null && isSameOrigin(URIUtils.extractHost(first), secondHost);
    }

    static boolean isSameOrigin(HttpHost first, HttpHost second) {
        DefaultSchemePortResolver ports = DefaultSchemePortResolver.INSTANCE;
        return first.getSchemeName().equalsIgnoreCase(second.getSchemeName())
                && first.getHostName().equalsIgnoreCase(second.getHostName())
                && ports.resolve(first) == ports.resolve(second);
    }
}
