package dev.platen.accounts;

import dev.platen.accounts.http.BearerAuthorization;
import dev.platen.accounts.http.SecurityCookie;
import dev.platen.accounts.session.SessionSnapshot;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.web.server.ResponseStatusException;

/** The session of one request. The cookie is updated when a change commits, and not if it rolls back. */
final class RequestSession implements TransactionSynchronization {

    private final HttpServletRequest request;
    private final HttpServletResponse response;
    private final Supplier<SecurityServices> services;
    private final boolean loaded;
    private final boolean hasBearerToken;
    private SessionSnapshot committed;
    private SessionSnapshot latest;
    private boolean changed;

    RequestSession(
            HttpServletRequest request,
            HttpServletResponse response,
            AccountPolicy policy,
            Supplier<SecurityServices> services) {
        this.request = request;
        this.response = response;
        this.services = services;
        String token = policy.enabled() ? BearerAuthorization.readToken(request) : null;
        this.hasBearerToken = token != null;
        Optional<SessionSnapshot> found = token == null
                ? findByCookie(policy.hasSessions() ? SecurityCookie.SESSION.readValue(request) : null, services)
                : findByToken(token, services.get());
        this.loaded = found.isPresent();
        // Signed-in sessions may remain after <accounts> is removed from the site.
        this.committed = found.filter(
                        session -> policy.enabled() || session.user().id() == null)
                .orElse(SessionSnapshot.NONE);
        this.latest = committed;
    }

    /** An invalid cookie is not cleared, because a concurrent request may have replaced it. */
    private static Optional<SessionSnapshot> findByCookie(@Nullable String id, Supplier<SecurityServices> services) {
        return id == null
                ? Optional.of(SessionSnapshot.NONE)
                : services.get().circuitBreaker().findSession(id);
    }

    private static Optional<SessionSnapshot> findByToken(String token, SecurityServices services) {
        return services.circuitBreaker()
                .runLookup(() -> services.tokens()
                        .findAccount(token)
                        .map(SessionSnapshot::ofTokenAccount)
                        .orElse(SessionSnapshot.NONE));
    }

    SessionSnapshot getSnapshot() {
        return latest;
    }

    boolean isPersonal() {
        return changed || !loaded || hasBearerToken || latest.id() != null;
    }

    void requireLoaded() {
        if (!loaded) {
            throw createUnavailableException();
        }
    }

    private static ResponseStatusException createUnavailableException() {
        return new ResponseStatusException(
                HttpStatus.SERVICE_UNAVAILABLE, "Your session cannot be read just now. Try again in a moment.");
    }

    /** Returns null unless the uncommitted changes create a session. */
    @Nullable
    String getNewSessionId() {
        return Objects.equals(latest.id(), committed.id()) ? null : latest.id();
    }

    void resumeSession(String id) {
        SessionSnapshot found =
                services.get().circuitBreaker().findSession(id).orElseThrow(RequestSession::createUnavailableException);
        if (found.id() != null) {
            latest = found;
            afterCompletion(STATUS_COMMITTED);
        }
    }

    /** Joins the caller's transaction, or starts a new one. */
    void updateSession(UnaryOperator<SessionSnapshot> change) {
        requireLoaded();
        if (hasBearerToken) {
            throw new ResponseStatusException(
                    HttpStatus.FORBIDDEN, "A request with a bearer token cannot sign in, sign out or store state.");
        }
        services.get().transactions().executeWithoutResult(transaction -> {
            TransactionSynchronizationManager.registerSynchronization(this);
            latest = change.apply(latest);
            changed = true;
        });
    }

    @Override
    public void afterCompletion(int status) {
        if (status == STATUS_COMMITTED) {
            if (!Objects.equals(latest.id(), committed.id())) {
                SecurityCookie.SESSION.writeValue(latest.id(), request, response);
            }
            committed = latest;
        }
        latest = committed;
    }
}
