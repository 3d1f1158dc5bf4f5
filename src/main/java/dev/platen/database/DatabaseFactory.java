package dev.platen.database;

import dev.platen.database.migration.MigrationRunner;
import dev.platen.database.migration.MigrationSet;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.diagnostics.StartupException;
import dev.platen.site.SiteDirectory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;

/** Opens the database and applies Platen's own migrations. */
final class DatabaseFactory {

    private static final Logger log = LoggerFactory.getLogger(DatabaseFactory.class);

    private static final String RETRY_TIMEOUT_PROPERTY = "spring.datasource.hikari.initialization-fail-timeout";
    private static final long DEFAULT_RETRY_TIMEOUT_MS = 60_000;
    private static final Duration RETRY_DELAY = Duration.ofSeconds(1);

    private DatabaseFactory() {}

    static Database openDatabase(Environment environment, DatabaseAccessMode accessMode) {
        Database database =
                accessMode == DatabaseAccessMode.REPLAY ? Database.openInMemory() : openWithRetry(environment);
        log.info("Database: {}", database);
        try {
            if (accessMode != DatabaseAccessMode.AS_IS) {
                new MigrationRunner(database, MigrationSet.ofPlaten()).migrate();
            }
            return database;
        } catch (DiagnosticException e) {
            database.close();
            throw new StartupException(
                    "Platen cannot create its own tables in " + database + ":\n\n" + e.getMessage(),
                    "Check that the user may create tables, and that none of yours has the name of one of Platen's.");
        }
    }

    /** A server retries, since its database may be starting at the same time. By default a command does not. */
    private static Database openWithRetry(Environment environment) {
        Path dataDirectory = SiteDirectory.of(environment).dataDir();
        long timeoutMillis = Binder.get(environment)
                .bind(RETRY_TIMEOUT_PROPERTY, Long.class)
                .orElse(environment.containsProperty(DatabaseAccessMode.PROPERTY) ? 0 : DEFAULT_RETRY_TIMEOUT_MS);
        if (timeoutMillis <= 0) {
            return Database.open(environment, dataDirectory);
        }
        RetryPolicy policy = RetryPolicy.builder()
                .includes(DatabaseUnavailableException.class)
                .maxRetries(Long.MAX_VALUE)
                .delay(RETRY_DELAY)
                .timeout(Duration.ofMillis(timeoutMillis))
                .build();
        AtomicBoolean warned = new AtomicBoolean();
        return new RetryTemplate(policy).invoke(() -> {
            try {
                return Database.open(environment, dataDirectory);
            } catch (DatabaseUnavailableException e) {
                if (!warned.getAndSet(true)) {
                    log.warn(
                            "{}. Retrying for up to {} ms ({})", e.getMessage(), timeoutMillis, RETRY_TIMEOUT_PROPERTY);
                }
                throw e;
            }
        });
    }
}
