package dev.platen.database.pool;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * A setup step for new connections that a MySQL-compatible server or proxy may reject. A rejection leaves the
 * connection usable and is logged once. The step is tried on every connection, because a rejection may be transient.
 */
final class OptionalSessionSetup {

    private static final Logger log = LoggerFactory.getLogger(OptionalSessionSetup.class);

    private final String consequence;
    private final AtomicBoolean rejectionLogged = new AtomicBoolean();

    /** @param consequence what does not work without this step, for the log */
    OptionalSessionSetup(String consequence) {
        this.consequence = consequence;
    }

    /** @throws SQLException only if the connection broke, in which case the driver has closed it */
    void executeStatements(Connection connection, Consumer<JdbcClient> statements) throws SQLException {
        try {
            statements.accept(JdbcClient.create(new SingleConnectionDataSource(connection, true)));
        } catch (DataAccessException e) {
            if (connection.isClosed()) {
                throw e.getCause() instanceof SQLException cause ? cause : new SQLException(e);
            }
            if (!rejectionLogged.getAndSet(true)) {
                log.warn(
                        "The database rejected a session setup statement, so {}: {}",
                        consequence,
                        e.getMostSpecificCause().getMessage());
            }
        }
    }
}
