package dev.platen.cluster;

import dev.platen.site.CookieWriter;
import dev.platen.sources.SourceChange;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;
import org.springframework.web.util.WebUtils;

/**
 * Sets the cookie of {@link ReadYourWritesTracker} when a request invalidates a source, and applies the cookie's tokens
 * before each request.
 */
record ReadYourWritesFilter(ReadYourWritesTracker writeTracker, InvalidationCookieCodec cookieCodec) implements Filter {

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        writeTracker.applyTokens(readTokens((HttpServletRequest) request));
        chain.doFilter(request, response);
    }

    /** Runs on the request thread, after the commit. */
    void onSourceChange(SourceChange change) {
        boolean isInvalidation = change.action() == SourceChange.Action.INVALIDATE
                || change.action() == SourceChange.Action.INVALIDATE_ALL;
        if (isInvalidation
                && RequestContextHolder.getRequestAttributes() instanceof ServletRequestAttributes attributes) {
            HttpServletRequest request = attributes.getRequest();
            HttpServletResponse response = attributes.getResponse();
            if (response != null) {
                String value = cookieCodec.encode(writeTracker.createTokens(change, readTokens(request)));
                CookieWriter.setCookie(
                        InvalidationCookieCodec.NAME,
                        value,
                        ReadYourWritesTracker.TOKEN_LIFETIME.toSeconds(),
                        request,
                        response);
            }
        }
    }

    private List<InvalidationToken> readTokens(HttpServletRequest request) {
        Cookie tokenCookie = WebUtils.getCookie(request, InvalidationCookieCodec.NAME);
        return tokenCookie == null ? List.of() : cookieCodec.decode(tokenCookie.getValue());
    }
}
