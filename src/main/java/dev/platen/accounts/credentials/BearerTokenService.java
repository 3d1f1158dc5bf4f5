package dev.platen.accounts.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.digest.Digests;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.util.Assert;

/**
 * Issues, resolves and revokes the bearer tokens in {@code platen_tokens}. A token has 256 random bits, so an unsalted
 * SHA-256 protects it and guessing needs no rate limit. Thread-safe.
 */
public record BearerTokenService(JdbcClient jdbc, AccountRepository accounts) {

    /** Distinguishes Platen's tokens from those that a gateway forwards. */
    public static final String PREFIX = "platen_";

    private static final int ID_LENGTH = 12;
    private static final SecureRandom RANDOM = new SecureRandom();

    /**
     * A new token.
     *
     * @param id the start of the token's hash, which identifies it for revocation and is not secret
     */
    public record IssuedToken(String secret, String id, Account account) {

        @Override
        public String toString() {
            return "token " + id;
        }
    }

    /** Returns false if the database was last migrated by a version without tokens. */
    public boolean tableExists() {
        try {
            jdbc.sql("SELECT account_id FROM platen_tokens WHERE 1 = 0").query().listOfRows();
            return true;
        } catch (BadSqlGrammarException missing) {
            return false;
        }
    }

    /**
     * Issues a token for the account {@code name}, which is created without a password if it does not exist.
     *
     * @param roles the account's complete set of roles; if empty, an existing account retains its roles
     * @throws AccountException if {@code name} is invalid
     * @throws IllegalArgumentException if a role is invalid
     */
    public IssuedToken issueToken(String name, Collection<String> roles) {
        AccountName accountName = AccountName.ofNewAccount(name);
        Set<String> requestedRoles = AccountService.parseGrantableRoles(roles);
        Account account = accounts.find(accountName).orElse(null);
        if (account == null) {
            account = new Account(accounts.allocateId(), accountName.text(), null, requestedRoles);
            accounts.insert(account);
        } else if (!requestedRoles.isEmpty()) {
            accounts.replaceRoles(account.id(), requestedRoles);
            account = new Account(account.id(), account.name(), account.passwordHash(), requestedRoles);
        }
        byte[] bits = new byte[32];
        RANDOM.nextBytes(bits);
        String secret = PREFIX + Base64.getUrlEncoder().withoutPadding().encodeToString(bits);
        String hash = hashToken(secret);
        jdbc.sql("INSERT INTO platen_tokens (token_hash, account_id) VALUES (?, ?)")
                .params(hash, account.id())
                .update();
        return new IssuedToken(secret, hash.substring(0, ID_LENGTH), account);
    }

    /** Returns the account of {@code secret}, with its current roles; empty if the token is unknown or revoked. */
    public Optional<Account> findAccount(String secret) {
        return jdbc.sql("SELECT account_id FROM platen_tokens WHERE token_hash = ?")
                .param(hashToken(secret))
                .query(Long.class)
                .optional()
                .flatMap(accounts::find);
    }

    /**
     * Revokes the token {@code id} of the account {@code name}, or all of its tokens if {@code id} is null.
     *
     * @return the number of revoked tokens
     * @throws IllegalArgumentException if there is no such account or token
     */
    public int revokeTokens(String name, @Nullable String id) {
        Account account = accounts.find(new AccountName(name))
                .orElseThrow(() -> new IllegalArgumentException("There is no account \"" + name + "\"."));
        if (id == null) {
            return jdbc.sql("DELETE FROM platen_tokens WHERE account_id = ?")
                    .param(account.id())
                    .update();
        }
        int revokedCount = jdbc.sql(
                        "DELETE FROM platen_tokens WHERE account_id = ? AND LEFT(token_hash, " + ID_LENGTH + ") = ?")
                .params(account.id(), id)
                .update();
        Assert.isTrue(revokedCount > 0, () -> "The account \"" + name + "\" has no token with the ID " + id + ".");
        return revokedCount;
    }

    private static String hashToken(String secret) {
        return Digests.computeSha256Hex(secret.getBytes(UTF_8));
    }
}
