package dev.platen.site;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseCookie;

/** Sets all of Platen's cookies with the same path and security attributes. */
public final class CookieWriter {

    private CookieWriter() {}

    /** A {@code maxAgeSeconds} of 0 removes the cookie, and -1 keeps it until the browser closes. */
    public static void setCookie(
            String name, String value, long maxAgeSeconds, HttpServletRequest request, HttpServletResponse response) {
        String contextPath = request.getServletContext().getContextPath();
        ResponseCookie cookie = ResponseCookie.from(name, value)
                .maxAge(maxAgeSeconds)
                .path(contextPath.isEmpty() ? "/" : contextPath)
                .httpOnly(true)
                .secure(ClientOrigin.isHttps(request))
                .sameSite("Lax")
                .build();
        response.addHeader(HttpHeaders.SET_COOKIE, cookie.toString());
    }
}
