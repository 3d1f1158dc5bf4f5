package dev.platen.database;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.core.task.SimpleAsyncTaskExecutor;

/**
 * Reports whether the database responds. Unlike Boot's indicator, it does not wait for the driver's timeouts, and
 * concurrent callers share one probe, so that threads do not accumulate during an outage.
 */
final class DatabaseHealthIndicator implements HealthIndicator {

    private static final int TIMEOUT_SECONDS = 2;

    private final Database database;
    private final Executor probeExecutor;

    @GuardedBy("this")
    private CompletableFuture<Health> probe =
            CompletableFuture.completedFuture(Health.unknown().build());

    /** The probe's result, or DOWN after {@code TIMEOUT_SECONDS}. */
    @GuardedBy("this")
    private CompletableFuture<Health> probeResult = probe;

    DatabaseHealthIndicator(Database database) {
        this.database = database;
        SimpleAsyncTaskExecutor executor = new SimpleAsyncTaskExecutor("platen-database-health-");
        executor.setDaemon(true);
        this.probeExecutor = executor;
    }

    @Override
    public Health health() {
        return getProbeResult().join();
    }

    private synchronized CompletableFuture<Health> getProbeResult() {
        if (probe.isDone()) {
            probe = CompletableFuture.supplyAsync(this::pingDatabase, probeExecutor);
            probeResult = probe.copy()
                    .completeOnTimeout(
                            createDownStatus("no response in " + TIMEOUT_SECONDS + "s"), TIMEOUT_SECONDS, SECONDS);
        }
        return probeResult;
    }

    /** Avoids {@code isValid}, which hides a failure from the pool, so the broken connection would be reused. */
    private Health pingDatabase() {
        try (Connection connection = database.getDataSource().getConnection();
                Statement statement = connection.createStatement()) {
            connection.setNetworkTimeout(Runnable::run, TIMEOUT_SECONDS * 1000);
            statement.execute("SELECT 1");
            return Health.up().build();
        } catch (SQLException e) {
            return createDownStatus("no working connection");
        }
    }

    private static Health createDownStatus(String reason) {
        return Health.down().withDetail("reason", reason).build();
    }
}
