package dev.platen.accounts;

import dev.platen.accounts.credentials.AccountService;
import dev.platen.accounts.credentials.BearerTokenService;
import dev.platen.accounts.session.SessionCircuitBreaker;
import dev.platen.accounts.session.SessionCleanupTask;
import dev.platen.accounts.session.SessionStore;
import org.springframework.transaction.support.TransactionOperations;

/** The database-backed dependencies of {@link RequestSecurityContext}. Created on first use. */
record SecurityServices(
        AccountService accounts,
        BearerTokenService tokens,
        SessionStore sessions,
        SessionCircuitBreaker circuitBreaker,
        SessionCleanupTask cleanupTask,
        TransactionOperations transactions) {}
