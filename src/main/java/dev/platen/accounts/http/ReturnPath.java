package dev.platen.accounts.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.site.i18n.LocalizedPath;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;

/** The path to redirect to after sign-in. It is always local, which prevents an open redirect. */
public final class ReturnPath {

    public static final String PARAMETER = "return";

    /** The path must fit in the request header limit after a second URL encoding. */
    private static final int MAX_LENGTH = 2_000;

    /** Browsers treat a backslash as a slash, strip tabs and newlines, and resolve dot segments, even encoded ones. */
    private static final Pattern LOCAL_PATH =
            Pattern.compile("(?i)(?!//)(?![^?]*/(\\.|%2e){1,2}([/?#]|$))/[\\x21-\\x7E&&[^\\\\]]*");

    private ReturnPath() {}

    /** Creates the URL of the sign-in page for a user who requested {@code requestPath}. */
    public static String createSignInUrl(String signInPath, LocalizedPath requestPath, @Nullable String query) {
        String path = UriUtils.encodePath(UriUtils.decode(requestPath.path(), UTF_8), UTF_8);
        String returnPath = query == null ? path : path + "?" + query;
        String link = requestPath.createLink(UriUtils.encodePath(signInPath, UTF_8));
        return isSafe(returnPath) ? link + "?" + PARAMETER + "=" + UriUtils.encode(returnPath, UTF_8) : link;
    }

    public static boolean isSafe(String path) {
        return path.length() <= MAX_LENGTH && LOCAL_PATH.matcher(path).matches();
    }
}
