package dev.platen.proxy;

import static java.util.Objects.requireNonNullElse;

import dev.platen.accounts.http.BearerAuthorization;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.net.HttpCookie;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.message.BasicHeader;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.util.StringUtils;

/** Selects and rewrites the headers that pass between a client and an upstream. */
final class ProxyHeaders {

    private static final String OWN_COOKIE_PREFIX = "platen-";

    /** A browser returns the nameless cookie {@code =platen-x=v} as {@code platen-x=v}. */
    private static final Pattern OWN_SET_COOKIE = Pattern.compile("[\\s=]*" + OWN_COOKIE_PREFIX);

    private static final Pattern OWN_TOKEN = Pattern.compile("(?i:Bearer) +platen_");

    private static final Set<String> HOP_BY_HOP = Set.of(
            "connection",
            "keep-alive",
            "proxy-authenticate",
            "proxy-authorization",
            "proxy-connection",
            "te",
            "trailer",
            "transfer-encoding",
            "upgrade",
            "http2-settings",
            "alt-svc");

    /** Set by Platen or its HTTP client. An upstream may trust the forwarding headers, so no client may set one. */
    private static final Set<String> REPLACED_IN_REQUEST =
            Set.of("host", "content-length", "expect", "forwarded", "x-real-ip", "proxy");

    /** Some backends take the request path from these, which would leave the route's {@code to}. */
    private static final Set<String> PATH_OVERRIDES = Set.of("x-original-url", "x-rewrite-url");

    /** A browser revalidates its copy of the raw XML on a navigation, and would display it after a 304. */
    private static final Set<String> OMITTED_FROM_NAVIGATION =
            Set.of("accept-encoding", "if-none-match", "if-modified-since");

    /** These describe one request and not its client. */
    private static final Pattern OMITTED_FROM_SUBREQUEST = Pattern.compile(
            "(?i)accept|range|origin|referer|cookie|cache-control|pragma|priority|upgrade-insecure-requests"
                    + "|(?:if|content|sec-fetch)-.*|x-request-id|x-amzn-trace-id|traceparent|tracestate");

    /** These describe the upstream's bytes, which a transformation replaces. */
    private static final Set<String> OMITTED_AFTER_TRANSFORMATION = Set.of(
            "content-type",
            "content-length",
            "content-encoding",
            "content-range",
            "content-md5",
            "content-digest",
            "repr-digest",
            "digest",
            "etag",
            "last-modified",
            "accept-ranges");

    /** An upstream's value is added to Platen's. For any other header that both set, Platen's is sent. */
    private static final Set<String> CUMULATIVE = Set.of("set-cookie", "vary", "link", "content-security-policy");

    private static final Pattern REFRESH_URL = Pattern.compile("(?i)(.*?url\\s*=\\s*['\"]?)([^'\"]+)(.*)");

    private ProxyHeaders() {}

    static List<Header> createRequestHeaders(HttpServletRequest request, UrlMapping mapping, boolean navigation) {
        Set<String> connectionOptions = parseTokens(Collections.list(request.getHeaders(HttpHeaders.CONNECTION)));
        List<Header> headers = new ArrayList<>();
        for (String name : Collections.list(request.getHeaderNames())) {
            String key = name.toLowerCase(Locale.ROOT);
            // A CGI backend does not distinguish an underscore from a hyphen.
            String cgiKey = key.replace('_', '-');
            if (HOP_BY_HOP.contains(key)
                    || connectionOptions.contains(key)
                    || REPLACED_IN_REQUEST.contains(cgiKey)
                    || PATH_OVERRIDES.contains(cgiKey)
                    || cgiKey.startsWith("x-forwarded-")
                    || (key.equals("authorization") && BearerAuthorization.readToken(request) != null)
                    || (navigation && OMITTED_FROM_NAVIGATION.contains(key))) {
                continue;
            }
            for (String value : Collections.list(request.getHeaders(name))) {
                String mapped = mapRequestHeader(key, value, request, mapping);
                if (mapped != null) {
                    headers.add(new BasicHeader(name, mapped));
                }
            }
        }
        headers.add(new BasicHeader("X-Forwarded-For", request.getRemoteAddr()));
        // A CSRF check compares the rewritten Origin with the forwarded host, if there is one.
        if (request.getHeader(HttpHeaders.ORIGIN) == null) {
            String publicOrigin = mapping.publicOrigin();
            headers.add(new BasicHeader("X-Forwarded-Host", publicOrigin.substring(publicOrigin.indexOf("//") + 2)));
            headers.add(new BasicHeader("X-Forwarded-Proto", request.getScheme()));
        }
        return headers;
    }

    private static @Nullable String mapRequestHeader(
            String key, String value, HttpServletRequest request, UrlMapping mapping) {
        return switch (key) {
            case "cookie" -> {
                String cookies = splitCookies(value)
                        .filter(cookie -> !cookie.startsWith(OWN_COOKIE_PREFIX))
                        .collect(Collectors.joining("; "));
                yield cookies.isEmpty() ? null : cookies;
            }
            // Like Platen's cookies, its tokens are not for the upstream.
            case "authorization" -> OWN_TOKEN.matcher(value).lookingAt() ? null : value;
            case "origin" ->
                mapSameOriginUrl(value, request, mapping) == null
                        ? value
                        : mapping.to().origin();
            case "referer", "destination" -> {
                HttpUrl url = mapSameOriginUrl(value, request, mapping);
                yield url == null ? value : url.origin() + url.getRequestTarget();
            }
            default -> value;
        };
    }

    /**
     * Maps {@code url} unless it has another origin than the request, since a mapped URL passes the upstream's CSRF
     * check. Behind a TLS terminator, an HTTP request can be from an HTTPS page, but not the reverse.
     */
    private static @Nullable HttpUrl mapSameOriginUrl(String url, HttpServletRequest request, UrlMapping mapping) {
        boolean isOtherOrigin = "cross-site".equals(request.getHeader("Sec-Fetch-Site"))
                || (request.getScheme().equals("https") && !StringUtils.startsWithIgnoreCase(url, "https:"));
        return isOtherOrigin ? null : mapping.mapToUpstream(url);
    }

    private static Stream<String> splitCookies(String header) {
        return Stream.of(StringUtils.tokenizeToStringArray(header, ";"));
    }

    /** Returns the headers with which a browser would fetch {@code url} after it received {@code setCookies}. */
    static List<Header> createSubrequestHeaders(List<Header> requestHeaders, List<String> setCookies, HttpUrl url) {
        List<Header> headers = new ArrayList<>();
        List<String> cookies = new ArrayList<>();
        for (Header header : requestHeaders) {
            if (header.getName().equalsIgnoreCase(HttpHeaders.COOKIE)) {
                splitCookies(header.getValue()).forEach(cookies::add);
            } else if (!OMITTED_FROM_SUBREQUEST.matcher(header.getName()).matches()) {
                headers.add(header);
            }
        }
        setCookies.forEach(setCookie -> applySetCookie(setCookie, url, cookies));
        if (!cookies.isEmpty()) {
            headers.add(new BasicHeader(HttpHeaders.COOKIE, String.join("; ", cookies)));
        }
        headers.add(
                new BasicHeader(HttpHeaders.ACCEPT, "text/xml, application/xml, application/xslt+xml, text/xsl, */*"));
        return headers;
    }

    private static void applySetCookie(String setCookie, HttpUrl url, List<String> cookies) {
        HttpCookie cookie;
        try {
            cookie = HttpCookie.parse(setCookie).get(0);
        } catch (IllegalArgumentException malformed) {
            return;
        }
        String path = StringUtils.trimTrailingCharacter(requireNonNullElse(cookie.getPath(), ""), '/');
        if (UrlMapping.removePrefix(url.path(), path) != null) {
            cookies.removeIf(existing -> existing.startsWith(cookie.getName() + "="));
            if (!cookie.hasExpired()) {
                splitCookies(setCookie).limit(1).forEach(cookies::add);
            }
        }
    }

    /** Adds the end-to-end headers of {@code exchange} to {@code response}. */
    static void copyResponseHeaders(
            UpstreamExchange exchange, HttpServletResponse response, UrlMapping mapping, boolean transformed) {
        Set<String> connectionOptions = parseTokens(exchange.getHeaderValues(HttpHeaders.CONNECTION));
        Set<String> presetNames = parseTokens(List.copyOf(response.getHeaderNames()));
        for (Header header : exchange.getHeaders()) {
            String key = header.getName().toLowerCase(Locale.ROOT);
            if (HOP_BY_HOP.contains(key)
                    || connectionOptions.contains(key)
                    || (presetNames.contains(key) && !CUMULATIVE.contains(key))
                    || (transformed && OMITTED_AFTER_TRANSFORMATION.contains(key))
                    || (key.equals("content-length") && exchange.getHeader(HttpHeaders.TRANSFER_ENCODING) != null)) {
                continue;
            }
            String value = header.getValue();
            switch (key) {
                case "set-cookie" -> addSetCookie(value, response, mapping);
                case "location", "content-location" -> response.addHeader(header.getName(), mapping.mapLocation(value));
                case "refresh" -> response.addHeader(header.getName(), mapRefresh(value, mapping));
                default -> response.addHeader(header.getName(), value);
            }
        }
    }

    private static String mapRefresh(String value, UrlMapping mapping) {
        Matcher refresh = REFRESH_URL.matcher(value);
        return refresh.matches() ? refresh.group(1) + mapping.mapLocation(refresh.group(2)) + refresh.group(3) : value;
    }

    /** An upstream cannot replace one of Platen's own cookies. */
    static void addSetCookie(String setCookie, HttpServletResponse response, UrlMapping mapping) {
        if (!OWN_SET_COOKIE.matcher(setCookie).lookingAt()) {
            response.addHeader(HttpHeaders.SET_COOKIE, mapping.mapSetCookie(setCookie));
        }
    }

    /** Splits comma-separated header values into lower-case tokens. */
    static Set<String> parseTokens(List<String> values) {
        Set<String> tokens = new HashSet<>();
        for (String value : values) {
            Collections.addAll(tokens, StringUtils.tokenizeToStringArray(value.toLowerCase(Locale.ROOT), ","));
        }
        return tokens;
    }
}
