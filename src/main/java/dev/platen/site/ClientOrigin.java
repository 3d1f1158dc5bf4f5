package dev.platen.site;

import jakarta.servlet.http.HttpServletRequest;
import org.springframework.util.StringUtils;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;
import org.springframework.web.util.UriComponentsBuilder;

/**
 * The origin that a client says it requested. Use it only in a response that no other client receives: a forged header
 * then harms only its sender, so the proxy need not be trusted.
 */
public final class ClientOrigin {

    private ClientOrigin() {}

    static boolean isHttps(HttpServletRequest request) {
        return request.isSecure() || StringUtils.startsWithIgnoreCase(request.getHeader("X-Forwarded-Proto"), "https");
    }

    /** Returns the scheme, the host and any non-default port. */
    public static String formatOrigin(HttpServletRequest request) {
        UriComponentsBuilder origin =
                ServletUriComponentsBuilder.fromContextPath(request).replacePath(null);
        return origin.scheme(isHttps(request) ? "https" : "http").build().toUriString();
    }
}
