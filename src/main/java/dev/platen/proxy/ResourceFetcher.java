package dev.platen.proxy;

import dev.platen.xml.SiteUri;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.message.BasicHeader;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/** Fetches the resources of one proxied document from its upstream, with its client's credentials. Not thread-safe. */
final class ResourceFetcher {

    private static final int MAX_REDIRECTS = 5;
    private static final Set<Integer> REDIRECT_STATUSES = Set.of(301, 302, 303, 307, 308);

    private static final UpstreamResource OTHER_ORIGIN =
            new UpstreamResource.Missing("it is not on the upstream's origin");

    private static final UpstreamResource NOT_FETCHED = new UpstreamResource.Missing("it has not been fetched");

    /** What is known of a resource without I/O. Unless {@code isCurrent}, {@code resource} is only a prediction. */
    record Lookup(UpstreamResource resource, boolean isCurrent) {}

    private final ProxyRequest request;
    private final ResourceCache cache;
    private final BodySpool spool;

    /** The rest of the route's timeout. Only fetches consume it, and not the compilations and renders between them. */
    private long remainingNanos;

    /** The headers part of each cache key, until the upstream sets a cookie. */
    private @Nullable String keyHeaders;

    /** The {@code Set-Cookie} values of the document, then those of its resources. */
    private final List<String> setCookies;

    private final int documentCookieCount;

    /** {@code document} has been read; the rest of its timeout bounds all fetches. */
    ResourceFetcher(ProxyRequest request, UpstreamExchange document, ResourceCache cache, BodySpool spool) {
        this.request = request;
        this.cache = cache;
        this.spool = spool;
        this.remainingNanos = document.getDeadlineNanos() - System.nanoTime();
        this.setCookies = new ArrayList<>(document.getHeaderValues(HttpHeaders.SET_COOKIE));
        this.documentCookieCount = setCookies.size();
    }

    Lookup findResource(String uri) {
        HttpUrl url = request.getMapping().mapToUpstream(uri);
        if (url == null) {
            return new Lookup(OTHER_ORIGIN, true);
        }
        ResourceCache.Entry entry = cache.findEntry(createKey(url));
        return entry == null ? new Lookup(NOT_FETCHED, false) : new Lookup(entry.resource(), isReusable(entry));
    }

    private ResourceCache.Key createKey(HttpUrl url) {
        // A new cookie has a path, so the headers then depend on the URL.
        if (keyHeaders == null || !setCookies.isEmpty()) {
            keyHeaders = ResourceCache.Key.formatHeaders(createHeaders(url));
        }
        return new ResourceCache.Key(url, keyHeaders);
    }

    private boolean isReusable(ResourceCache.Entry entry) {
        return cache.isFresh(entry) && !request.requiresRevalidation();
    }

    private List<Header> createHeaders(HttpUrl url) {
        return ProxyHeaders.createSubrequestHeaders(request.getHeaders(), setCookies, url);
    }

    /** Blocks, so it must not be called with a borrowed renderer. */
    UpstreamResource fetchResource(String uri) {
        long deadlineNanos = System.nanoTime() + remainingNanos;
        try {
            return fetchResource(uri, MAX_REDIRECTS, deadlineNanos);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            remainingNanos = deadlineNanos - System.nanoTime();
        }
    }

    private UpstreamResource fetchResource(String uri, int remainingRedirects, long deadlineNanos) throws IOException {
        HttpUrl url = request.getMapping().mapToUpstream(uri);
        if (url == null) {
            return OTHER_ORIGIN;
        }
        ResourceCache.Key key = createKey(url);
        ResourceCache.Entry cached = cache.findEntry(key);
        if (cached != null && isReusable(cached)) {
            return cached.resource();
        }
        if (System.nanoTime() - deadlineNanos > 0) {
            throw new UpstreamException(
                    HttpStatus.GATEWAY_TIMEOUT, "the route's timeout elapsed before " + url.path() + " was fetched");
        }
        List<Header> headers = createHeaders(url);
        headers.add(new BasicHeader(HttpHeaders.REFERER, request.getUrl().toUri()));
        if (cached != null && cached.etag() != null) {
            headers.add(new BasicHeader(HttpHeaders.IF_NONE_MATCH, cached.etag()));
        } else if (cached != null && cached.lastModified() != null) {
            headers.add(new BasicHeader(HttpHeaders.IF_MODIFIED_SINCE, cached.lastModified()));
        }
        String location;
        try (UpstreamExchange exchange = request.createExchange("GET", url, headers, deadlineNanos)) {
            exchange.sendRequest(request.getClient());
            setCookies.addAll(exchange.getHeaderValues(HttpHeaders.SET_COOKIE));
            int status = exchange.getStatus();
            if (status == HttpStatus.NOT_MODIFIED.value() && cached != null) {
                cache.renewEntry(key, cached, exchange);
                return cached.resource();
            }
            if (status < HttpStatus.MULTIPLE_CHOICES.value()) {
                UpstreamResource.Found resource = UpstreamResource.Found.withContentVersion(
                        url.toUri(), exchange.getCharset(), exchange.spoolBody(exchange.openBody(), spool));
                cache.storeResponse(key, resource, exchange);
                return resource;
            }
            cache.removeEntry(key);
            if (status >= HttpStatus.INTERNAL_SERVER_ERROR.value()) {
                throw UpstreamException.badGateway("the status is " + status);
            }
            exchange.discardShortBody();
            location = REDIRECT_STATUSES.contains(status) ? exchange.getHeader(HttpHeaders.LOCATION) : null;
            if (location == null) {
                return new UpstreamResource.Missing("the status is " + status);
            }
        } catch (UpstreamException e) {
            throw new UpstreamException(HttpStatus.valueOf(e.getStatus()), url.path() + ": " + e.getMessage());
        }
        String target = SiteUri.resolve(location, url.toUri());
        if (remainingRedirects == 0) {
            return new UpstreamResource.Missing("it redirects more than " + MAX_REDIRECTS + " times");
        }
        return target == null ? OTHER_ORIGIN : fetchResource(target, remainingRedirects - 1, deadlineNanos);
    }

    /** Returns the {@code Set-Cookie} values of the fetched resources, which a browser would have stored. */
    List<String> getResourceCookies() {
        return setCookies.subList(documentCookieCount, setCookies.size());
    }
}
