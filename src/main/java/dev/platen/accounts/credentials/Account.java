package dev.platen.accounts.credentials;

import static java.util.Objects.requireNonNullElse;

import dev.platen.digest.Digests;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code platen_accounts}.
 *
 * @param passwordHash null until a password is set
 */
public record Account(long id, String name, @Nullable String passwordHash, Set<String> roles) {

    /** A session stores this stamp and is invalid once it differs, so any password change ends the sessions. */
    public String computePasswordStamp() {
        return Digests.computeSha512Hex(requireNonNullElse(passwordHash, ""), 64);
    }

    Account withPasswordHash(String hash) {
        return new Account(id, name, hash, roles);
    }

    @Override
    public String toString() {
        return "account " + id;
    }
}
