package dev.platen.sources.loader;

import java.net.URI;
import java.net.URISyntaxException;
import org.apache.hc.client5.http.impl.DefaultRedirectStrategy;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.ProtocolException;
import org.apache.hc.core5.http.protocol.HttpContext;

/** Follows a redirect only within the request's origin, because the redirected request repeats its secret headers. */
final class SameOriginRedirectStrategy extends DefaultRedirectStrategy {

    @Override
    public boolean isRedirectAllowed(HttpHost current, HttpHost next, HttpRequest redirect, HttpContext context) {
        return HttpUrls.isSameOrigin(current, next);
    }

    /** The superclass re-encodes the path and query of a relative location, which can change their meaning. */
    @Override
    public URI getLocationURI(HttpRequest request, HttpResponse response, HttpContext context)
            throws ProtocolException {
        try {
            return HttpUrls.resolveReference(
                    request.getUri(),
                    response.getFirstHeader(HttpHeaders.LOCATION).getValue());
        } catch (URISyntaxException | IllegalArgumentException e) {
            throw new ProtocolException("The Location header is not a valid URL", e);
        }
    }
}
