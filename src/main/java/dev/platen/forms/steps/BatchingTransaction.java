package dev.platen.forms.steps;

import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.platen.database.Database;
import dev.platen.database.DatabaseVendor;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.ColumnMapRowMapper;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.support.JdbcUtils;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * The transaction of one attempt at a form's steps. Not thread-safe. Its methods throw {@link FormSqlException}, and
 * closing it rolls back uncommitted changes.
 *
 * <p>The Spring transaction begins at the first statement. COMMIT is sent only after every statement has succeeded, so
 * a statement that times out is never committed.
 */
public final class BatchingTransaction implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(BatchingTransaction.class);

    private final Database database;
    private final PlatformTransactionManager manager;
    private final Duration timeout;
    private @Nullable Connection connection;
    private @Nullable TransactionStatus status;
    private boolean bound;

    public BatchingTransaction(Database database, PlatformTransactionManager manager, Duration timeout) {
        this.database = database;
        this.manager = manager;
        this.timeout = timeout;
    }

    public DatabaseVendor getVendor() {
        return database.getVendor();
    }

    /** Runs {@code sql} once for each of {@code argumentRows}, as one JDBC batch. */
    void executeBatch(String sql, List<List<@Nullable Object>> argumentRows) {
        try (PreparedStatement statement = begin().prepareStatement(sql)) {
            for (List<@Nullable Object> arguments : argumentRows) {
                bindArguments(statement, arguments);
                statement.addBatch();
            }
            statement.executeBatch();
        } catch (SQLException e) {
            // H2 chains the exception of the failed row, whose class distinguishes a lock timeout from invalid SQL.
            throw new FormSqlException(requireNonNullElse(e.getNextException(), e));
        }
    }

    /** Returns the number of matched rows. */
    @CanIgnoreReturnValue
    public long update(String sql, List<@Nullable Object> arguments) {
        try (PreparedStatement statement = prepare(begin(), sql, arguments)) {
            return statement.executeLargeUpdate();
        } catch (SQLException e) {
            throw new FormSqlException(e);
        }
    }

    /** Returns up to {@code maxRows} rows, each as a map with case-insensitive column labels. */
    public List<Map<String, @Nullable Object>> query(String sql, List<@Nullable Object> arguments, int maxRows) {
        try (PreparedStatement statement = prepare(begin(), sql, arguments)) {
            // Streaming bounds the memory as setMaxRows would, without its two round trips.
            statement.setFetchSize(getVendor() == DatabaseVendor.MYSQL ? Integer.MIN_VALUE : 0);
            List<Map<String, @Nullable Object>> result = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery()) {
                while (result.size() < maxRows && rows.next()) {
                    result.add(new ColumnMapRowMapper().mapRow(rows, result.size()));
                }
            }
            return result;
        } catch (SQLException e) {
            throw new FormSqlException(e);
        }
    }

    /** Opens the transaction, so that Spring's JDBC on this thread joins it. */
    @CanIgnoreReturnValue
    Connection begin() {
        try {
            Connection openConnection = connect();
            if (status == null) {
                // Bound first, so that the network timeout also covers the start of the transaction.
                TransactionSynchronizationManager.bindResource(
                        database.getDataSource(), new ConnectionHolder(openConnection));
                bound = true;
                status = manager.getTransaction(null);
            }
            return openConnection;
        } catch (SQLException e) {
            throw new FormSqlException(e);
        }
    }

    /** Throws {@link UnknownCommitOutcomeException} if the database neither confirms nor rejects the commit. */
    public void commit() {
        if (status == null) {
            return;
        }
        try {
            manager.commit(status);
        } catch (RuntimeException e) {
            FormSqlException failure = FormSqlException.findInCauseChain(e);
            if (failure == null || failure.isViolation() || failure.getKind() == FormSqlException.Kind.DEADLOCK) {
                throw e;
            }
            throw new UnknownCommitOutcomeException(failure);
        }
    }

    private Connection connect() throws SQLException {
        if (connection == null) {
            connection = database.getDataSource().getConnection();
            // The pool restores the previous value. After a timeout it kills the session on the server.
            connection.setNetworkTimeout(Runnable::run, Math.toIntExact(timeout.toMillis()));
        }
        return connection;
    }

    private static PreparedStatement prepare(Connection openConnection, String sql, List<@Nullable Object> arguments)
            throws SQLException {
        PreparedStatement statement = openConnection.prepareStatement(sql);
        bindArguments(statement, arguments);
        return statement;
    }

    private static void bindArguments(PreparedStatement statement, List<@Nullable Object> arguments)
            throws SQLException {
        for (int i = 0; i < arguments.size(); i++) {
            statement.setObject(i + 1, arguments.get(i));
        }
    }

    @Override
    public void close() {
        try {
            if (status != null && !status.isCompleted()) {
                manager.rollback(status);
            }
        } catch (RuntimeException e) {
            log.debug("Rollback failed; the transaction ends with its connection", e);
        } finally {
            if (bound) {
                TransactionSynchronizationManager.unbindResource(database.getDataSource());
            }
            JdbcUtils.closeConnection(connection);
        }
    }
}
