package dev.platen.accounts.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.springframework.session.FindByIndexNameSessionRepository.PRINCIPAL_NAME_INDEX_NAME;

import dev.platen.accounts.credentials.Account;
import dev.platen.accounts.credentials.AccountRepository;
import dev.platen.site.SiteUser;
import dev.platen.site.pages.ParameterDefinition;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.core.convert.support.GenericConversionService;
import org.springframework.jdbc.core.JdbcOperations;
import org.springframework.session.Session;
import org.springframework.session.SessionRepository;
import org.springframework.session.jdbc.JdbcIndexedSessionRepository;
import org.springframework.transaction.support.TransactionOperations;

/**
 * Stores sessions in Spring Session's tables. Every attribute is a UTF-8 string, which any release can read. The
 * account's name and roles are not attributes: each lookup reads them, so a change applies from the next request.
 * Callers of the write methods provide the transaction.
 */
public final class SessionStore {

    private static final String PASSWORD_STAMP = "password-stamp";

    /** Marks an anonymous session as ended by sign-in, and identifies the account that received its state. */
    private static final String SUCCESSOR_ACCOUNT_ATTRIBUTE = "heir";

    private static final Duration RESUBMIT_WINDOW = Duration.ofMinutes(1);

    private final JdbcIndexedSessionRepository jdbc;
    private final SessionRepository<Session> repository;
    private final AccountRepository accounts;
    private final Duration idleTimeout;

    public SessionStore(JdbcOperations operations, AccountRepository accounts, Duration idleTimeout) {
        GenericConversionService conversionService = new GenericConversionService();
        conversionService.addConverter(Object.class, byte[].class, value -> ((String) value).getBytes(UTF_8));
        conversionService.addConverter(byte[].class, Object.class, bytes -> new String(bytes, UTF_8));
        this.jdbc = new JdbcIndexedSessionRepository(operations, TransactionOperations.withoutTransaction());
        jdbc.setTableName("PLATEN_SESSION");
        jdbc.setConversionService(conversionService);
        jdbc.setDefaultMaxInactiveInterval(idleTimeout);
        // An upsert, because two concurrent requests may both insert the same attribute.
        jdbc.setCreateSessionAttributeQuery("""
                INSERT INTO %TABLE_NAME%_ATTRIBUTES (session_primary_id, attribute_name, attribute_bytes)
                VALUES (?, ?, ?) ON DUPLICATE KEY UPDATE attribute_bytes = VALUES(attribute_bytes)""");
        this.repository = castRepository(jdbc);
        this.accounts = accounts;
        this.idleTimeout = idleTimeout;
    }

    public SessionSnapshot findSession(String id) {
        Session session = findActiveSession(id);
        if (session == null) {
            return SessionSnapshot.NONE;
        }
        String principal = session.getAttribute(PRINCIPAL_NAME_INDEX_NAME);
        Account account = null;
        if (principal != null) {
            account = accounts.find(Long.parseLong(principal)).orElse(null);
            if (account == null || !account.computePasswordStamp().equals(session.getAttribute(PASSWORD_STAMP))) {
                repository.deleteById(id);
                return SessionSnapshot.NONE;
            }
        }
        updateLastAccessTime(session);
        return SessionSnapshot.of(id, account, readState(session));
    }

    private @Nullable Session findActiveSession(@Nullable String id) {
        Session session = id == null ? null : repository.findById(id);
        return session == null || session.getAttribute(SUCCESSOR_ACCOUNT_ATTRIBUTE) != null ? null : session;
    }

    /** Writes only after 1% of the idle timeout has elapsed, so most requests write nothing. */
    private void updateLastAccessTime(Session session) {
        Instant now = Instant.now();
        if (session.getLastAccessedTime().plus(idleTimeout.dividedBy(100)).isBefore(now)) {
            session.setLastAccessedTime(now);
            session.setMaxInactiveInterval(idleTimeout);
            repository.save(session);
        }
    }

    /**
     * Replaces the session with one that has a new ID. State is transferred unless it belongs to another account.
     *
     * @param cookie the session ID in the request, whose session may have ended
     */
    public SessionSnapshot signIn(SessionSnapshot before, @Nullable String cookie, Account account) {
        SiteUser user = before.user();
        Map<String, String> state;
        if (user.id() == null) {
            state = transferAnonymousState(before.id() == null ? cookie : before.id(), Long.toString(account.id()));
        } else {
            endSession(before);
            state = Objects.equals(user.id(), account.id()) ? user.state() : Map.of();
        }
        Session session = repository.createSession();
        session.setAttribute(PRINCIPAL_NAME_INDEX_NAME, Long.toString(account.id()));
        session.setAttribute(PASSWORD_STAMP, account.computePasswordStamp());
        state.forEach((name, value) -> session.setAttribute(ParameterDefinition.STATE_PREFIX + name, value));
        repository.save(session);
        return SessionSnapshot.of(session.getId(), account, state);
    }

    /**
     * Ends an anonymous session and returns its state. The row is retained for the resubmit window, for the same
     * account only, because a duplicate submission signs in with the old cookie again.
     */
    private Map<String, String> transferAnonymousState(@Nullable String id, String successorAccountId) {
        Session session = id == null ? null : repository.findById(id);
        if (session == null || session.getAttribute(PRINCIPAL_NAME_INDEX_NAME) != null) {
            return Map.of();
        }
        if (session.getAttribute(SUCCESSOR_ACCOUNT_ATTRIBUTE) == null) {
            session.setAttribute(SUCCESSOR_ACCOUNT_ATTRIBUTE, successorAccountId);
            session.setLastAccessedTime(Instant.now());
            session.setMaxInactiveInterval(RESUBMIT_WINDOW);
            repository.save(session);
        }
        return successorAccountId.equals(session.getAttribute(SUCCESSOR_ACCOUNT_ATTRIBUTE))
                ? readState(session)
                : Map.of();
    }

    public SessionSnapshot setState(SessionSnapshot before, String name, @Nullable String value) {
        Session session = findActiveSession(before.id());
        SiteUser user = session == null ? SiteUser.ANONYMOUS : before.user();
        if (session == null) {
            if (value == null) {
                return SessionSnapshot.NONE;
            }
            session = repository.createSession();
        }
        if (value == null) {
            session.removeAttribute(ParameterDefinition.STATE_PREFIX + name);
        } else {
            session.setAttribute(ParameterDefinition.STATE_PREFIX + name, value);
        }
        repository.save(session);
        return new SessionSnapshot(
                session.getId(), new SiteUser(user.id(), user.name(), user.roles(), true, readState(session)));
    }

    public void endSession(SessionSnapshot session) {
        if (session.id() != null) {
            repository.deleteById(session.id());
        }
    }

    void deleteExpiredSessions() {
        jdbc.cleanUpExpiredSessions();
    }

    private static Map<String, String> readState(Session session) {
        Map<String, String> state = new HashMap<>();
        for (String name : session.getAttributeNames()) {
            if (name.startsWith(ParameterDefinition.STATE_PREFIX)) {
                state.put(
                        name.substring(ParameterDefinition.STATE_PREFIX.length()), session.getRequiredAttribute(name));
            }
        }
        return state;
    }

    /** The repository's session class is not public. The cast is safe: it only receives sessions that it created. */
    @SuppressWarnings("unchecked")
    private static SessionRepository<Session> castRepository(SessionRepository<?> repository) {
        return (SessionRepository<Session>) repository;
    }
}
