package dev.platen.database.pool;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.platen.database.DatabaseVendor;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/**
 * A HikariCP pool with a {@link ConnectionTracker} and a circuit breaker. HikariCP itself retires connections by age.
 */
public final class TrackingHikariDataSource extends HikariDataSource {

    private static final Duration MYSQL_DEFAULT_WAIT_TIMEOUT = Duration.ofHours(8);

    private final ConnectionTracker tracker;
    private final ConnectCircuitBreaker circuitBreaker;

    public TrackingHikariDataSource(
            HikariConfig config,
            DatabaseVendor vendor,
            DataSource driver,
            ConnectionTracker tracker,
            ConnectCircuitBreaker circuitBreaker) {
        super(configureDataSource(config, vendor, driver, tracker, circuitBreaker));
        this.circuitBreaker = circuitBreaker;
        this.tracker = tracker;
    }

    private static HikariConfig configureDataSource(
            HikariConfig config,
            DatabaseVendor vendor,
            DataSource driver,
            ConnectionTracker tracker,
            ConnectCircuitBreaker circuitBreaker) {
        OrphanedSessionReaper reaper = new OrphanedSessionReaper();
        OptionalSessionSetup waitTimeoutStep =
                new OptionalSessionSetup("the server's wait_timeout may close idle connections");
        config.setDataSource(new DelegatingDataSource(driver) {
            @Override
            public Connection getConnection() throws SQLException {
                Connection connection;
                try {
                    connection = driver.getConnection();
                } catch (SQLException e) {
                    circuitBreaker.recordFailure(e);
                    throw e;
                }
                circuitBreaker.recordSuccess();
                if (vendor == DatabaseVendor.MYSQL) {
                    waitTimeoutStep.executeStatements(
                            connection,
                            jdbc -> setSessionWaitTimeout(jdbc, Duration.ofMillis(config.getMaxLifetime())));
                    reaper.reapAndRegister(connection);
                }
                tracker.recordOpened(config.getPoolName(), connection);
                return connection;
            }
        });
        return config;
    }

    /** Exceeds {@code maxLifetime}, so that HikariCP replaces an idle connection before the server closes it. */
    private static void setSessionWaitTimeout(JdbcClient jdbc, Duration maxLifetime) {
        Duration waitTimeout = maxLifetime.isZero() ? MYSQL_DEFAULT_WAIT_TIMEOUT : maxLifetime.plusMinutes(1);
        jdbc.sql("SET SESSION wait_timeout = " + waitTimeout.toSeconds()).update();
    }

    @Override
    public Connection getConnection() throws SQLException {
        if (isUnavailable()) {
            throw new SQLTransientConnectionException("The database is unavailable", "08001");
        }
        Connection handle = super.getConnection();
        tracker.recordBorrowed(handle);
        return handle;
    }

    /** Whether borrowing would time out. HikariCP continues to reconnect in the background. */
    public boolean isUnavailable() {
        return circuitBreaker.isOpen() && getHikariPoolMXBean().getIdleConnections() == 0;
    }

    public boolean isFull() {
        return getHikariPoolMXBean().getTotalConnections() >= getMinimumIdle();
    }

    /** Replaces idle connections now, and each of the others when it is released. */
    public void retireConnections() {
        getHikariPoolMXBean().softEvictConnections();
    }
}
