package dev.platen.accounts.http;

import dev.platen.site.CookieWriter;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.WebUtils;

/** The session and CSRF cookies. Each contains a random UUID, and expires when the browser closes. */
public enum SecurityCookie {
    SESSION("platen-session"),
    CSRF("platen-csrf");

    private static final Pattern UUID = Pattern.compile("[0-9a-f-]{36}");

    private final String cookieName;

    SecurityCookie(String cookieName) {
        this.cookieName = cookieName;
    }

    /** Returns null if the cookie is absent or is not in UUID format. */
    @Nullable
    public String readValue(HttpServletRequest request) {
        Cookie cookie = WebUtils.getCookie(request, cookieName);
        return cookie != null && UUID.matcher(cookie.getValue()).matches() ? cookie.getValue() : null;
    }

    /** Sets the cookie, or deletes it if {@code value} is null. */
    public void writeValue(@Nullable String value, HttpServletRequest request, HttpServletResponse response) {
        CookieWriter.setCookie(cookieName, value == null ? "" : value, value == null ? 0 : -1, request, response);
    }
}
