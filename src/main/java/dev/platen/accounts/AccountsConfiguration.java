package dev.platen.accounts;

import dev.platen.accounts.credentials.AccountProperties;
import dev.platen.accounts.credentials.AccountRepository;
import dev.platen.accounts.credentials.AccountService;
import dev.platen.accounts.credentials.BearerTokenService;
import dev.platen.accounts.credentials.LoginRateLimiter;
import dev.platen.accounts.credentials.PasswordHashingLimiter;
import dev.platen.accounts.session.SessionCircuitBreaker;
import dev.platen.accounts.session.SessionCleanupTask;
import dev.platen.accounts.session.SessionStore;
import dev.platen.database.ConditionalOnDatabase;
import dev.platen.ids.GlobalIds;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.jdbc.core.JdbcOperations;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Configures accounts and sessions. The beans are lazy, so they cost nothing at startup or on a site without them. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnDatabase
@Lazy
class AccountsConfiguration {

    @Bean
    AccountRepository accountRepository(JdbcClient jdbc, GlobalIds ids) {
        return new AccountRepository(jdbc, ids);
    }

    @Bean
    LoginRateLimiter loginRateLimiter(JdbcClient jdbc, AccountProperties properties, Clock clock) {
        return new LoginRateLimiter(jdbc, properties, clock);
    }

    @Bean
    AccountService accountService(AccountRepository repository, LoginRateLimiter rateLimiter, MeterRegistry meters) {
        return new AccountService(repository, rateLimiter, PasswordHashingLimiter.forAvailableProcessors(), meters);
    }

    @Bean
    BearerTokenService bearerTokenService(JdbcClient jdbc, AccountRepository repository) {
        return new BearerTokenService(jdbc, repository);
    }

    @Bean
    SessionStore sessionStore(JdbcOperations jdbc, AccountRepository repository, AccountProperties properties) {
        return new SessionStore(jdbc, repository, properties.sessionIdle());
    }

    @Bean
    SessionCircuitBreaker sessionCircuitBreaker(SessionStore sessions) {
        return new SessionCircuitBreaker(sessions::findSession);
    }

    @Bean
    SessionCleanupTask sessionCleanupTask(SessionStore sessions, LoginRateLimiter rateLimiter) {
        return new SessionCleanupTask(sessions, rateLimiter);
    }

    @Bean
    SecurityServices securityServices(
            AccountService accounts,
            BearerTokenService tokens,
            SessionStore sessions,
            SessionCircuitBreaker circuitBreaker,
            SessionCleanupTask cleanupTask,
            PlatformTransactionManager transactions) {
        return new SecurityServices(
                accounts, tokens, sessions, circuitBreaker, cleanupTask, new TransactionTemplate(transactions));
    }
}
