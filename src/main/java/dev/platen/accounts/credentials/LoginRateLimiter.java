package dev.platen.accounts.credentials;

import dev.platen.accounts.credentials.AccountException.Reason;
import dev.platen.accounts.http.ClientIdentity;
import dev.platen.digest.Digests;
import java.time.Clock;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * A fixed-window rate limiter on {@code platen_attempts}, which all nodes share. An attempt is counted before the
 * password is verified, by one auto-committed conditional update, so concurrent attempts never exceed a limit.
 */
public record LoginRateLimiter(JdbcClient jdbc, AccountProperties properties, Clock clock) {

    private static final Logger log = LoggerFactory.getLogger(LoginRateLimiter.class);

    /** Bounds what a public peer gains by forging {@code X-Forwarded-For}, as a multiple of one client's limit. */
    private static final long PROXY_LIMIT_FACTOR = 10;

    /** A counter's key and limit. The key is a digest, because users sometimes type a password into the name field. */
    public record RateLimitKey(String key, int limit) {}

    public RateLimitKey createNameKey(AccountName name) {
        return new RateLimitKey(
                Digests.computeSha512Hex("name " + name.toLookupKey(), 64), properties.attemptsPerName());
    }

    /** In counting order: an attempt that the client's limit rejects never counts against its proxy. */
    List<RateLimitKey> createClientKeys(ClientIdentity client) {
        RateLimitKey clientKey = new RateLimitKey(
                Digests.computeSha512Hex("client " + client.key(), 64), properties.attemptsPerAddress());
        if (client.proxyKey() == null) {
            return List.of(clientKey);
        }
        int proxyLimit = (int) Math.min(Integer.MAX_VALUE, PROXY_LIMIT_FACTOR * properties.attemptsPerAddress());
        return List.of(
                clientKey, new RateLimitKey(Digests.computeSha512Hex("proxy " + client.proxyKey(), 64), proxyLimit));
    }

    /** Throws if {@code limitKey} is at its limit. Read-only, so rejected attempts never grow the table. */
    void checkLimit(RateLimitKey limitKey) {
        if (jdbc.sql("SELECT 1 FROM platen_attempts WHERE subject = ? AND attempts >= ? AND expiry_time > ?")
                .params(limitKey.key(), limitKey.limit(), clock.millis())
                .query(Integer.class)
                .optional()
                .isPresent()) {
            throw new AccountException(Reason.TOO_MANY_ATTEMPTS);
        }
    }

    /** Counts an attempt, or throws if {@code limitKey} is at its limit. */
    public void countAttempt(RateLimitKey limitKey) {
        if (!incrementAttempts(limitKey) && !openWindow(limitKey) && !incrementAttempts(limitKey)) {
            throw new AccountException(Reason.TOO_MANY_ATTEMPTS);
        }
    }

    /** MySQL evaluates assignments left to right and H2 simultaneously. In this order the results are equal. */
    private boolean incrementAttempts(RateLimitKey limitKey) {
        return jdbc.sql("""
                        UPDATE platen_attempts
                        SET attempts = CASE WHEN expiry_time > :now THEN attempts + 1 ELSE 1 END,
                            expiry_time = CASE WHEN expiry_time > :now THEN expiry_time ELSE :expiry END
                        WHERE subject = :subject AND (attempts < :limit OR expiry_time <= :now)""")
                        .param("now", clock.millis())
                        .param("expiry", computeWindowEnd())
                        .param("subject", limitKey.key())
                        .param("limit", limitKey.limit())
                        .update()
                == 1;
    }

    private boolean openWindow(RateLimitKey limitKey) {
        try {
            jdbc.sql("INSERT INTO platen_attempts (subject, attempts, expiry_time) VALUES (?, 1, ?)")
                    .params(limitKey.key(), computeWindowEnd())
                    .update();
            return true;
        } catch (DuplicateKeyException e) {
            log.trace("A rate limit window already exists for the key", e);
            return false;
        }
    }

    private long computeWindowEnd() {
        return clock.millis() + properties.attemptWindow().toMillis();
    }

    /**
     * Refunds a successful attempt. Failed attempts remain counted, since a reset would reveal that an account exists.
     */
    void refundAttempt(RateLimitKey limitKey) {
        jdbc.sql("UPDATE platen_attempts SET attempts = attempts - 1 WHERE subject = ? AND attempts > 0")
                .param(limitKey.key())
                .update();
    }

    void resetAttempts(RateLimitKey limitKey) {
        jdbc.sql("DELETE FROM platen_attempts WHERE subject = ?")
                .param(limitKey.key())
                .update();
    }

    public void deleteExpiredWindows() {
        jdbc.sql("DELETE FROM platen_attempts WHERE expiry_time <= ?")
                .param(clock.millis())
                .update();
    }
}
