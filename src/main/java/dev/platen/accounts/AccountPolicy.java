package dev.platen.accounts;

import static java.util.Objects.requireNonNullElse;

import dev.platen.accounts.http.ReturnPath;
import dev.platen.site.Generation;
import dev.platen.site.SiteUser;
import dev.platen.site.i18n.LocalizedPath;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/**
 * The {@code <accounts>} and {@code <state>} settings of {@code site.xml}.
 *
 * @param enabled whether the site has accounts
 * @param signUpAllowed whether users may create accounts
 * @param roles the roles of an account created by sign-up
 * @param signInPath the path of the sign-in page
 * @param stateNames the names of the values that a session may store
 */
public record AccountPolicy(
        boolean enabled,
        boolean signUpAllowed,
        Set<String> roles,
        @Nullable String signInPath,
        Set<String> stateNames) {

    private static final AccountPolicy NONE = new AccountPolicy(false, false, Set.of(), null, Set.of());

    /** Also works for a candidate generation, in any refresh listener that runs after {@link AccountPolicyReader}. */
    public static AccountPolicy of(Generation generation) {
        return requireNonNullElse(generation.getPart(AccountPolicy.class), NONE);
    }

    /**
     * Decides the response to a {@code user} who lacks the roles of the page at {@code requestPath}.
     *
     * @return the URL of the sign-in page to redirect to
     * @throws ResponseStatusException 403 if the user is signed in, or 401 if no redirect is possible
     */
    public String denyAccess(SiteUser user, LocalizedPath requestPath, @Nullable String query, boolean acceptsHtml) {
        if (user.id() != null) {
            throw new ResponseStatusException(HttpStatus.FORBIDDEN, "This page is not for your account.");
        }
        if (signInPath == null || !acceptsHtml) {
            throw new ResponseStatusException(HttpStatus.UNAUTHORIZED, "Sign in first.");
        }
        return ReturnPath.createSignInUrl(signInPath, requestPath, query);
    }

    /** Whether the site uses sessions, so that a page may depend on the {@code Cookie} header. */
    public boolean hasSessions() {
        return enabled || !stateNames.isEmpty();
    }
}
