package dev.platen.proxy;

import dev.platen.sources.loader.UpstreamClient;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.hc.core5.http.Header;
import org.springframework.http.HttpHeaders;
import org.springframework.util.StringUtils;

/** A client's request, translated for the upstream of its route. */
final class ProxyRequest {

    private final Upstream upstream;
    private final UpstreamClient client;
    private final UpstreamWatchdog watchdog;
    private final Duration timeout;
    private final UrlMapping mapping;
    private final HttpUrl url;
    private final List<Header> headers;
    private final boolean requiresRevalidation;

    /** {@code languagePrefix} is that of the request's path, or empty. */
    ProxyRequest(
            HttpServletRequest request,
            ProxyRoute route,
            String languagePrefix,
            boolean navigation,
            Upstream upstream,
            UpstreamClient client,
            UpstreamWatchdog watchdog) {
        this.upstream = upstream;
        this.client = client;
        this.watchdog = watchdog;
        this.timeout = route.timeout();
        String prefix = request.getServletContext().getContextPath() + languagePrefix + route.prefix();
        this.mapping = new UrlMapping(getPublicOrigin(request), prefix, route.to());
        this.url = mapping.mapRequest(
                request.getRequestURI(), StringUtils.countOccurrencesOf(prefix, "/"), request.getQueryString());
        this.headers = ProxyHeaders.createRequestHeaders(request, mapping, navigation);
        Set<String> directives =
                ProxyHeaders.parseTokens(Collections.list(request.getHeaders(HttpHeaders.CACHE_CONTROL)));
        this.requiresRevalidation = directives.contains("no-cache") || directives.contains("max-age=0");
    }

    /** Tomcat reports the scheme's default port if {@code Host} has none, and a forwarded host if it is trusted. */
    private static String getPublicOrigin(HttpServletRequest request) {
        return HttpUrl.formatOrigin(request.getScheme(), request.getServerName() + ":" + request.getServerPort());
    }

    UpstreamExchange createExchange(String method, HttpUrl target, List<Header> targetHeaders, long deadlineNanos) {
        return new UpstreamExchange(upstream, watchdog, method, target, targetHeaders, timeout, deadlineNanos);
    }

    UpstreamExchange createExchange(String method) {
        return createExchange(method, url, headers, System.nanoTime() + timeout.toNanos());
    }

    UpstreamClient getClient() {
        return client;
    }

    UrlMapping getMapping() {
        return mapping;
    }

    HttpUrl getUrl() {
        return url;
    }

    List<Header> getHeaders() {
        return headers;
    }

    /** True for a reload or a form submission, for which a browser sends {@code max-age=0}. */
    boolean requiresRevalidation() {
        return requiresRevalidation;
    }
}
