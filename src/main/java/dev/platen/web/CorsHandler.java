package dev.platen.web;

import dev.platen.response.CorsRule;
import dev.platen.response.ResponsePolicy;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.Set;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/**
 * Applies the site's {@code <cors>} rules. Credentials are never allowed, so a browser sends no cookies that another
 * origin could use. Spring's {@code DefaultCorsProcessor} is not used: it responds with 403 to an unlisted origin,
 * which behind a reverse proxy can be the site's own.
 */
final class CorsHandler {

    private static final Duration PREFLIGHT_MAX_AGE = Duration.ofMinutes(10);
    private static final int MAX_REQUESTED_HEADERS_LENGTH = 2_000;

    private CorsHandler() {}

    /** Sets the CORS headers. Returns true if the request was an allowed preflight, whose response is then complete. */
    static boolean handleRequest(PageExchange exchange) {
        ResponsePolicy policy = ResponsePolicy.of(exchange.getGeneration());
        // Without rules the path is not parsed, since a proxy forwards paths that a site would reject.
        Set<String> allowedOrigins =
                policy.corsRules().isEmpty() ? Set.of() : policy.findCorsOrigins(exchange.getLocalizedPath());
        if (allowedOrigins.isEmpty()) {
            return false;
        }
        HttpServletResponse response = exchange.getResponse();
        String origin = exchange.getHeader(HttpHeaders.ORIGIN);
        if (allowedOrigins.contains(CorsRule.ANY_ORIGIN)) {
            response.setHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, CorsRule.ANY_ORIGIN);
        } else {
            response.addHeader(HttpHeaders.VARY, HttpHeaders.ORIGIN);
            if (!allowedOrigins.contains(origin)) {
                return false;
            }
            response.setHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        }
        // PreflightFilter hides this header from getHeader only.
        HttpServletRequest request = exchange.getRequest();
        if (!request.getMethod().equals("OPTIONS")
                || !request.getHeaders(HttpHeaders.ACCESS_CONTROL_REQUEST_METHOD)
                        .hasMoreElements()) {
            response.setHeader(HttpHeaders.ACCESS_CONTROL_EXPOSE_HEADERS, "*");
            exchange.getSecurityContext().allowCrossOrigin();
            return false;
        }
        response.setStatus(HttpStatus.NO_CONTENT.value());
        response.setHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_METHODS, "GET, HEAD, POST, PUT, PATCH, DELETE");
        String requestedHeaders = exchange.getHeader(HttpHeaders.ACCESS_CONTROL_REQUEST_HEADERS);
        if (!requestedHeaders.isEmpty() && requestedHeaders.length() <= MAX_REQUESTED_HEADERS_LENGTH) {
            response.setHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_HEADERS, requestedHeaders);
        }
        response.setHeader(HttpHeaders.ACCESS_CONTROL_MAX_AGE, Long.toString(PREFLIGHT_MAX_AGE.toSeconds()));
        return true;
    }
}
