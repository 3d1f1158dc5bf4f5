package dev.platen.accounts.session;

import dev.platen.accounts.credentials.Account;
import dev.platen.site.SiteUser;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An immutable snapshot of a session.
 *
 * @param id the secret in the cookie; null if there is no session
 */
public record SessionSnapshot(@Nullable String id, SiteUser user) {

    public static final SessionSnapshot NONE = new SessionSnapshot(null, SiteUser.ANONYMOUS);

    public static SessionSnapshot of(String id, @Nullable Account account, Map<String, String> state) {
        return new SessionSnapshot(
                id,
                account == null
                        ? new SiteUser(null, null, Set.of(), true, state)
                        : new SiteUser(account.id(), account.name(), account.roles(), true, state));
    }

    /** The user of a request with a bearer token, which has no stored session. */
    public static SessionSnapshot ofTokenAccount(Account account) {
        return new SessionSnapshot(null, new SiteUser(account.id(), account.name(), account.roles(), true, Map.of()));
    }

    @Override
    public String toString() {
        return "a session";
    }
}
