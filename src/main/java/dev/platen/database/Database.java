package dev.platen.database;

import com.zaxxer.hikari.HikariConfig;
import dev.platen.database.h2.H2DataSource;
import dev.platen.database.pool.ConnectCircuitBreaker;
import dev.platen.database.pool.ConnectionTracker;
import dev.platen.database.pool.HikariConfigFactory;
import dev.platen.database.pool.TrackingHikariDataSource;
import dev.platen.diagnostics.StartupException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.springframework.util.StringUtils;

/** An open database and its connection pools. Thread-safe. */
public final class Database implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(Database.class);

    private final DatabaseConnectionDetails connectionDetails;
    private final DataSource driver;
    private final ConnectionTracker connectionTracker = new ConnectionTracker();
    private final List<TrackingHikariDataSource> pools = new CopyOnWriteArrayList<>();
    private final TrackingHikariDataSource mainPool;

    private Database(DatabaseConnectionDetails connectionDetails, HikariConfig poolConfig) {
        this.connectionDetails = connectionDetails;
        DataSource driverDataSource = connectionDetails.createDataSource(poolConfig.getDataSourceProperties());
        this.driver = connectionDetails.getVendor() == DatabaseVendor.H2
                ? new H2DataSource(connectionDetails, driverDataSource, this::retireConnections)
                : driverDataSource;
        try {
            verifyConnection(Duration.ofMillis(poolConfig.getConnectionTimeout()));
            this.mainPool = addPool(poolConfig);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private void verifyConnection(Duration timeout) {
        try {
            driver.setLoginTimeout((int) Math.max(1, timeout.toSeconds()));
            try (Connection connection = driver.getConnection()) {
                if (!StringUtils.hasText(connection.getCatalog())) {
                    throw new StartupException(
                            connectionDetails + " names a server, but no database on it.",
                            "End spring.datasource.url with the database's name, as in jdbc:mysql://localhost:3306/platen.");
                }
            }
        } catch (SQLException e) {
            throw ConnectionFailureTranslator.translateFailure(connectionDetails, e);
        }
    }

    /**
     * Opens the database configured by {@code spring.datasource.*}, or else the embedded one in {@code dataDir}. Runs
     * no migrations.
     *
     * @throws StartupException if a setting is invalid or the database is unreachable
     */
    public static Database open(Environment environment, Path dataDir) {
        Binder binder = Binder.get(environment);
        String url = readProperty(binder, "url").strip();
        DatabaseConnectionDetails connectionDetails = new DatabaseConnectionDetails(
                url.isEmpty() ? DatabaseConnectionDetails.createEmbeddedUrl(dataDir) : url,
                readProperty(binder, "username"),
                readProperty(binder, "password"));
        try {
            return new Database(connectionDetails, HikariConfigFactory.createConfig(binder, connectionDetails));
        } catch (DatabaseInUseException inUse) {
            boolean isCommand = environment.containsProperty(DatabaseAccessMode.PROPERTY);
            throw isCommand
                    ? inUse
                    : inUse.withAction("Stop the other Platen, or give this one a platen.data-dir of its own."
                            + " Several can share MySQL.");
        }
    }

    /** Whether a database URL is configured or the embedded database's file exists. */
    public static boolean exists(Environment environment, Path dataDir) {
        return !readProperty(Binder.get(environment), "url").isBlank()
                || DatabaseConnectionDetails.embeddedFileExists(dataDir);
    }

    /** Whether the configured database is MySQL, which several processes can share. */
    public static boolean isShared(Environment environment) {
        return DatabaseVendor.of(readProperty(Binder.get(environment), "url").strip())
                        .orElse(DatabaseVendor.H2)
                == DatabaseVendor.MYSQL;
    }

    /** Opens an empty in-memory H2 database, which is discarded on close. */
    public static Database openInMemory() {
        return openWithDefaults("jdbc:h2:mem:" + UUID.randomUUID());
    }

    /** Opens the embedded database in {@code dataDir}, ignoring {@code spring.datasource.*}. */
    public static Database openEmbedded(Path dataDir) {
        return openWithDefaults(DatabaseConnectionDetails.createEmbeddedUrl(dataDir));
    }

    private static Database openWithDefaults(String url) {
        DatabaseConnectionDetails connectionDetails = new DatabaseConnectionDetails(url, "", "");
        return new Database(
                connectionDetails, HikariConfigFactory.createConfig(new Binder(List.of()), connectionDetails));
    }

    /** As in Boot, {@code spring.datasource.hikari.*} takes precedence over {@code spring.datasource.*}. */
    private static String readProperty(Binder binder, String name) {
        return binder.bind("spring.datasource.hikari." + name.replace("url", "jdbc-url"), String.class)
                .orElseGet(() ->
                        binder.bind("spring.datasource." + name, String.class).orElse(""));
    }

    public DatabaseVendor getVendor() {
        return connectionDetails.getVendor();
    }

    /** Returns the main pool, which pages, forms and all other features share. */
    public DataSource getDataSource() {
        return mainPool;
    }

    /** Whether the main pool's circuit breaker is open, so that borrowing a connection fails immediately. */
    public boolean isUnavailable() {
        return mainPool.isUnavailable();
    }

    public int getPoolSize() {
        return mainPool.getMaximumPoolSize();
    }

    /**
     * Creates a pool of one auto-commit connection, for background work that must continue when the main pool is
     * exhausted. It has the main pool's lifetime settings and closes with the database.
     */
    public DataSource createDedicatedPool(String name) {
        HikariConfig config = new HikariConfig();
        config.setPoolName(name);
        config.setJdbcUrl(mainPool.getJdbcUrl());
        config.setMaximumPoolSize(1);
        config.setInitializationFailTimeout(-1);
        config.setMaxLifetime(mainPool.getMaxLifetime());
        config.setKeepaliveTime(mainPool.getKeepaliveTime());
        config.setConnectionTimeout(mainPool.getConnectionTimeout());
        config.setValidationTimeout(mainPool.getValidationTimeout());
        return addPool(config);
    }

    /** Aborts and evicts a borrowed connection of the main pool that must not be reused. */
    public void discardConnection(Connection connection) throws SQLException {
        connection.abort(Runnable::run);
        mainPool.evictConnection(connection);
    }

    /** Makes all completed commits durable across a power failure. MySQL does so on each commit; H2 does not. */
    public void syncCommits() {
        if (driver instanceof H2DataSource h2) {
            h2.syncFile();
        }
    }

    private TrackingHikariDataSource addPool(HikariConfig config) {
        TrackingHikariDataSource pool = new TrackingHikariDataSource(
                config, getVendor(), driver, connectionTracker, new ConnectCircuitBreaker());
        pools.add(pool);
        return pool;
    }

    /** Returns unpooled connections, for work that may change session state. */
    public DataSource getUnpooledDataSource() {
        return driver;
    }

    public ConnectionTracker getConnectionTracker() {
        return connectionTracker;
    }

    public void retireConnections() {
        pools.forEach(TrackingHikariDataSource::retireConnections);
    }

    /** Polls until the pools are full: HikariCP fills them in the background and offers no way to wait. */
    public void awaitFullPools() {
        long deadlineNanos = System.nanoTime()
                + Duration.ofMillis(mainPool.getConnectionTimeout()).toNanos();
        while (!pools.stream().allMatch(TrackingHikariDataSource::isFull)) {
            if (System.nanoTime() - deadlineNanos > 0) {
                log.warn(
                        "{} has granted only {} connections so far. Check its limit on connections.",
                        this,
                        connectionTracker.getConnections().size());
                return;
            }
            LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
        }
    }

    @Override
    public void close() {
        pools.forEach(TrackingHikariDataSource::close);
        if (driver instanceof H2DataSource h2) {
            h2.close();
        }
    }

    /** Names the database, without credentials. */
    @Override
    public String toString() {
        return connectionDetails.toString();
    }
}
