package dev.platen.accounts.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.digest.Digests;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.security.web.csrf.CsrfTokenRequestHandler;
import org.springframework.security.web.csrf.DefaultCsrfToken;
import org.springframework.security.web.csrf.XorCsrfTokenRequestAttributeHandler;
import org.springframework.web.cors.CorsUtils;
import org.springframework.web.server.ResponseStatusException;

/**
 * Rejects cross-site request forgery with a session-bound double-submit cookie. Needs no database.
 *
 * <p>A token contains the secret from the CSRF cookie and a digest of the session ID. A sibling domain can set the
 * cookie, but cannot know the session ID that sign-in issued.
 */
public final class CsrfProtection {

    public static final String FIELD_NAME = "_csrf";

    private static final String HEADER = "X-CSRF-Token";
    private static final String NO_SESSION = "0".repeat(24);
    private static final Pattern JSON = Pattern.compile("(?i)application/json\\s*(;.*)?");

    /** Masks the token anew for each page, so that the compressed size does not leak it (BREACH). */
    private static final CsrfTokenRequestHandler TOKEN_MASKER = new XorCsrfTokenRequestAttributeHandler();

    /** What an accepted request is proven to originate from. */
    public enum TokenBinding {
        SESSION,
        /** Same-origin, but without a token of the current session. Insufficient to act for an account. */
        BROWSER
    }

    private CsrfProtection() {}

    public static String issueToken(HttpServletRequest request, HttpServletResponse response) {
        String secret = SecurityCookie.CSRF.readValue(request);
        if (secret == null) {
            secret = UUID.randomUUID().toString();
            SecurityCookie.CSRF.writeValue(secret, request, response);
        }
        CsrfToken token = createToken(secret, request);
        TOKEN_MASKER.handle(request, response, () -> token);
        return ((CsrfToken) request.getAttribute(CsrfToken.class.getName())).getToken();
    }

    public static TokenBinding verifyRequest(HttpServletRequest request, @Nullable String fieldValue) {
        String fetchSite = request.getHeader("Sec-Fetch-Site");
        // Rejected even with a token, because a sibling domain can set the CSRF cookie.
        if ("cross-site".equals(fetchSite) || "same-site".equals(fetchSite)) {
            throw createForbiddenException("This form was sent from another site.");
        }
        TokenBinding binding = findTokenBinding(request, fieldValue);
        if (binding != null) {
            return binding;
        }
        if (!hasJsonBody(request)) {
            throw createExpiredTokenException();
        }
        if (fetchSite == null && hasForeignOrigin(request)) {
            throw createForbiddenException("This form was sent from another site.");
        }
        // A page outlives the session that rendered it, and shares its cookies with whichever account signs in next.
        // Browsers send Origin with every POST. An API client sends none of these, and manages its own cookies.
        boolean fromPage = fetchSite != null
                || request.getHeader(HttpHeaders.ORIGIN) != null
                || request.getHeader(HEADER) != null
                || fieldValue != null;
        return fromPage ? TokenBinding.BROWSER : TokenBinding.SESSION;
    }

    public static boolean hasJsonBody(HttpServletRequest request) {
        String contentType = request.getContentType();
        return contentType != null && JSON.matcher(contentType).matches();
    }

    public static ResponseStatusException createExpiredTokenException() {
        return createForbiddenException(
                "The form's CSRF token is missing or out of date. Allow cookies, reload the page, and send the"
                        + " form again.");
    }

    private static @Nullable TokenBinding findTokenBinding(HttpServletRequest request, @Nullable String fieldValue) {
        String secret = SecurityCookie.CSRF.readValue(request);
        if (secret == null) {
            return null;
        }
        // The form parses the body under its size limits, so the container must not parse it.
        HttpServletRequest withField = new HttpServletRequestWrapper(request) {
            @Override
            public @Nullable String getParameter(String name) {
                return fieldValue;
            }
        };
        CsrfToken token = createToken(secret, request);
        String submittedToken = TOKEN_MASKER.resolveCsrfTokenValue(withField, token);
        if (submittedToken == null) {
            return null;
        }
        if (startsWithConstantTime(submittedToken, token.getToken())) {
            return TokenBinding.SESSION;
        }
        return startsWithConstantTime(submittedToken, secret) ? TokenBinding.BROWSER : null;
    }

    /** Compares in constant time, so that timing does not reveal the length of the matching prefix. */
    private static boolean startsWithConstantTime(String submittedToken, String secret) {
        byte[] expected = secret.getBytes(UTF_8);
        return MessageDigest.isEqual(Arrays.copyOf(submittedToken.getBytes(UTF_8), expected.length), expected);
    }

    /** Checks {@code Host} first, because a proxy that terminates TLS or uses another port still forwards it. */
    private static boolean hasForeignOrigin(HttpServletRequest request) {
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        String host = request.getHeader(HttpHeaders.HOST);
        if (("https://" + host).equalsIgnoreCase(origin)
                || (request.getScheme() + "://" + host).equalsIgnoreCase(origin)) {
            return false;
        }
        try {
            return CorsUtils.isCorsRequest(request);
        } catch (IllegalArgumentException malformed) {
            return true;
        }
    }

    /** Uses the session cookie, not the stored session, so a form rendered during a database outage stays valid. */
    private static CsrfToken createToken(String secret, HttpServletRequest request) {
        String session = SecurityCookie.SESSION.readValue(request);
        String stamp = session == null ? NO_SESSION : Digests.computeSha512Hex(session, NO_SESSION.length());
        return new DefaultCsrfToken(HEADER, FIELD_NAME, secret + stamp);
    }

    private static ResponseStatusException createForbiddenException(String reason) {
        return new ResponseStatusException(HttpStatus.FORBIDDEN, reason);
    }
}
