package dev.platen.database.h2;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.platen.database.DatabaseConnectionDetails;
import dev.platen.memory.PeriodicTasks;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import javax.sql.DataSource;
import org.h2.engine.ConnectionInfo;
import org.h2.engine.Constants;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.message.DbException;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.support.JdbcUtils;

/**
 * Opens unpooled connections to H2 and manages its file: recovery, atomic commits, checkpoints and compaction in the
 * background, and reopening after H2 has closed it because a write failed. Thread-safe.
 */
public final class H2DataSource extends DelegatingDataSource implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(H2DataSource.class);

    private static final Duration MAINTENANCE_PERIOD = Duration.ofMillis(250);

    private record OpenFile(org.h2.engine.Database engine, MVStore store, H2Compactor compactor) {}

    private final DatabaseConnectionDetails connectionDetails;
    private final Runnable evictPooledConnections;
    private final ScheduledExecutorService scheduler;
    private final H2WriteLock writeLock = new H2WriteLock();

    /** Makes {@link #close} wait for a running compaction. Acquired before {@code this}. */
    private final Object maintenanceMonitor = new Object();

    /** H2 closes a database with its last connection, so this one stays open while the pools replace theirs. */
    @GuardedBy("this")
    private @Nullable Connection keepAliveConnection;

    /** Null for a database that is in memory, read-only or on a server. Written only under {@code this}. */
    private volatile @Nullable OpenFile openFile;

    /** Set from the failure until the first maintenance run after reopening. */
    @GuardedBy("this")
    private boolean reopening;

    @GuardedBy("this")
    private boolean failureLogged;

    @GuardedBy("this")
    private boolean closed;

    public H2DataSource(
            DatabaseConnectionDetails connectionDetails, DataSource driver, Runnable evictPooledConnections) {
        super(driver);
        this.connectionDetails = connectionDetails;
        this.evictPooledConnections = evictPooledConnections;
        this.scheduler = PeriodicTasks.createDaemonExecutor("platen-h2-");
    }

    @Override
    public synchronized Connection getConnection() throws SQLException {
        if (closed) {
            throw new SQLException("The database " + connectionDetails + " is closed", "08003");
        }
        boolean firstOpen = keepAliveConnection == null && !reopening;
        ensureOpen();
        if (firstOpen && openFile != null) {
            PeriodicTasks.scheduleWithFixedDelay(
                    scheduler, this::runMaintenance, MAINTENANCE_PERIOD, MAINTENANCE_PERIOD);
        }
        Connection connection = super.getConnection();
        return openFile != null && connection.unwrap(JdbcConnection.class).getSession() instanceof SessionLocal session
                ? writeLock.wrapConnection(connection, session)
                : connection;
    }

    @GuardedBy("this")
    private void ensureOpen() throws SQLException {
        if (openFile != null && openFile.store().isClosed()) {
            logFailure(openFile.store().getPanicException());
            reopening = true;
            // Until then, H2 attaches new connections to the failed instance.
            openFile.engine().shutdownImmediately();
            releaseFile();
            evictPooledConnections.run();
        }
        if (keepAliveConnection == null) {
            try {
                openDatabase();
            } catch (MVStoreException | DbException e) {
                throw DbException.toSQLException(e);
            }
        }
    }

    @GuardedBy("this")
    private void openDatabase() throws SQLException {
        ConnectionInfo location = new ConnectionInfo(connectionDetails.url(), null, null, null);
        if (location.isPersistent() && !location.isRemote()) {
            H2Recovery.recoverFile(location.getName() + Constants.SUFFIX_MV_FILE);
        }
        Connection connection = super.getConnection();
        if (connection.unwrap(JdbcConnection.class).getSession() instanceof SessionLocal session) {
            org.h2.engine.Database engine = session.getDatabase();
            MVStore store = engine.getStore().getMvStore();
            try {
                if (store.isPersistent() && !store.isReadOnly()) {
                    H2IndexRepair.repairOnce(engine);
                    openFile = new OpenFile(engine, store, new H2Compactor(store, writeLock));
                }
            } catch (RuntimeException | Error e) {
                engine.shutdownImmediately();
                JdbcUtils.closeConnection(connection);
                throw e;
            }
        }
        keepAliveConnection = connection;
    }

    /** Forces the file to disk. Throws {@link MVStoreException} if H2 has closed the file or cannot write it. */
    public void syncFile() {
        OpenFile file = openFile;
        if (file != null) {
            file.store().sync();
        }
    }

    private void runMaintenance() {
        synchronized (maintenanceMonitor) {
            try {
                OpenFile file = prepareMaintenance();
                if (file != null) {
                    file.compactor().runStep();
                    logRecovery();
                }
            } catch (SQLException | MVStoreException | DbException e) {
                logFailure(e);
            }
        }
    }

    /** Reopens the file after a failed write. Returns null once this data source is closed. */
    private synchronized @Nullable OpenFile prepareMaintenance() throws SQLException {
        if (closed) {
            return null;
        }
        if (reopening && openFile != null) {
            // A pool may have added a connection to the failed instance during the first eviction.
            evictPooledConnections.run();
            reopening = false;
        }
        ensureOpen();
        return openFile;
    }

    private synchronized void logRecovery() {
        if (failureLogged) {
            log.info("The database {} is writable again", connectionDetails);
            failureLogged = false;
        }
    }

    private synchronized void logFailure(@Nullable Throwable failure) {
        if (!failureLogged) {
            log.error(
                    "Cannot write to the database {}: {}. Retrying every {} ms. Check the free disk space.",
                    connectionDetails,
                    failure == null ? "H2 has closed it" : NestedExceptionUtils.getMostSpecificCause(failure),
                    MAINTENANCE_PERIOD.toMillis());
            failureLogged = true;
        }
    }

    @GuardedBy("this")
    private void releaseFile() {
        if (openFile != null && !openFile.store().isClosed()) {
            openFile.compactor().close();
        }
        openFile = null;
        Connection connection = keepAliveConnection;
        writeLock.runExclusively(() -> JdbcUtils.closeConnection(connection));
        keepAliveConnection = null;
    }

    @Override
    public void close() {
        synchronized (maintenanceMonitor) {
            synchronized (this) {
                closed = true;
                scheduler.shutdown();
                releaseFile();
            }
        }
    }
}
