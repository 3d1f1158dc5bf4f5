package dev.platen.management;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.util.StringUtils;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Authorizes every request on the management port. Without a token, it rejects what a browser on the operator's machine
 * could be induced to send: cross-site requests by their {@code Origin}, and DNS rebinding by its {@code Host}.
 */
final class ManagementAuthorizationFilter extends OncePerRequestFilter {

    private static final Pattern LOOPBACK_HOST = Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");
    private static final String BEARER_PREFIX = "Bearer ";

    private final @Nullable String token;
    private final Pattern healthPath;
    private final String consolePath;

    ManagementAuthorizationFilter(@Nullable String token, String basePath) {
        this.token = token;
        this.healthPath = Pattern.compile(Pattern.quote(basePath) + "/health(/\\w+)*");
        this.consolePath = basePath + "/console";
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        response.setHeader("X-Content-Type-Options", "nosniff");
        // Prevents clickjacking of the console.
        response.setHeader("X-Frame-Options", "DENY");
        String path = request.getRequestURI().substring(request.getContextPath().length());
        if (healthPath.matcher(path).matches()) {
            chain.doFilter(request, response);
        } else if (token != null) {
            if (path.equals(consolePath) || hasBearerToken(request, token)) {
                chain.doFilter(request, response);
            } else {
                response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
                sendError(response, HttpStatus.UNAUTHORIZED, "Send platen.admin.token as a bearer token.");
            }
        } else if (isLoopbackSameOrigin(request)) {
            chain.doFilter(request, response);
        } else {
            sendError(
                    response,
                    HttpStatus.FORBIDDEN,
                    "Call this port as localhost and from no other origin, or set platen.admin.token.");
        }
    }

    private static boolean hasBearerToken(HttpServletRequest request, String token) {
        String authorization = request.getHeader(HttpHeaders.AUTHORIZATION);
        if (!StringUtils.startsWithIgnoreCase(authorization, BEARER_PREFIX)) {
            return false;
        }
        // Tomcat decodes a header as Latin-1. Some clients encode it that way; curl and the console send UTF-8.
        String value = authorization.substring(BEARER_PREFIX.length()).strip();
        byte[] expected = token.getBytes(UTF_8);
        return MessageDigest.isEqual(value.getBytes(UTF_8), expected)
                || MessageDigest.isEqual(value.getBytes(ISO_8859_1), expected);
    }

    /** The site's pages, on another port of this host, count as a cross-origin caller too. */
    private static boolean isLoopbackSameOrigin(HttpServletRequest request) {
        String host = request.getHeader(HttpHeaders.HOST);
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        return host != null
                && LOOPBACK_HOST.matcher(host).matches()
                && (origin == null || origin.equalsIgnoreCase(request.getScheme() + "://" + host));
    }

    private static void sendError(HttpServletResponse response, HttpStatus status, String detail) throws IOException {
        response.setStatus(status.value());
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        response.getWriter().write("{\"status\":" + status.value() + ",\"detail\":\"" + detail + "\"}\n");
    }
}
