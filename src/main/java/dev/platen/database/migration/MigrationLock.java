package dev.platen.database.migration;

import dev.platen.database.Database;
import dev.platen.database.DatabaseVendor;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.Function;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.CannotAcquireLockException;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * A MySQL named lock that serializes changes to the history tables across nodes. Flyway's lock does not cover
 * baselining, which fails if another node has just created the table. An H2 file is already exclusive to one process.
 */
final class MigrationLock {

    private static final Logger log = LoggerFactory.getLogger(MigrationLock.class);

    private static final Duration MAX_WAIT = Duration.ofMinutes(30);

    private MigrationLock() {}

    /** Passes unpooled connections to {@code action}, because a migration may change session state. */
    static <T> T runWithLock(Database database, Function<DataSource, T> action) {
        if (database.getVendor() == DatabaseVendor.H2) {
            return action.apply(database.getUnpooledDataSource());
        }
        // The server releases the lock when the connection closes, even if this process crashes.
        try (Connection connection = database.getUnpooledDataSource().getConnection()) {
            DataSource session = new SingleConnectionDataSource(connection, true);
            acquireLock(JdbcClient.create(session));
            connection.setNetworkTimeout(Runnable::run, 0); // Altering a large table has no time limit.
            return action.apply(session);
        } catch (SQLException e) {
            throw new CannotGetJdbcConnectionException("No connection for migrations", e);
        }
    }

    private static void acquireLock(JdbcClient session) {
        for (long elapsedSeconds = 0; elapsedSeconds < MAX_WAIT.toSeconds(); elapsedSeconds++) {
            if (session.sql("SELECT GET_LOCK(CONCAT('platen-migrations-', CRC32(DATABASE())), 1)")
                    .query(Boolean.class)
                    .single()) {
                return;
            }
            if (elapsedSeconds == 0) {
                log.info("Waiting for another node to finish its migrations");
            }
        }
        throw new CannotAcquireLockException(
                "another node has been migrating for " + MAX_WAIT.toMinutes() + " minutes");
    }
}
