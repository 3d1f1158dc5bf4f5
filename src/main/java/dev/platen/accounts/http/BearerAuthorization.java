package dev.platen.accounts.http;

import static java.util.Objects.requireNonNullElse;

import dev.platen.accounts.credentials.BearerTokenService;
import jakarta.servlet.http.HttpServletRequest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/** The {@code Bearer} scheme of the {@code Authorization} header (RFC 6750). */
public final class BearerAuthorization {

    private static final Pattern CREDENTIALS = Pattern.compile("(?i:Bearer) +(" + BearerTokenService.PREFIX + ".*)");

    private BearerAuthorization() {}

    /** Returns the request's token, or null if it has none or one of another issuer. */
    public static @Nullable String readToken(HttpServletRequest request) {
        Matcher credentials = CREDENTIALS.matcher(requireNonNullElse(request.getHeader(HttpHeaders.AUTHORIZATION), ""));
        return credentials.matches() ? credentials.group(1) : null;
    }
}
