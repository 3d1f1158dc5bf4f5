package dev.platen.sources.sql;

import dev.platen.cache.LoadException;
import dev.platen.database.Database;
import dev.platen.database.DatabaseVendor;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientConnectionException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.h2.api.ErrorCode;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a query. Prevents any write, and restores the connection's state afterwards. */
public final class QueryRunner {

    /**
     * A range of rows.
     *
     * @param count the maximum number of rows to fetch
     */
    public record Window(long offset, int count) {}

    /** How long MySQL may take to cancel a timed-out query before the connection is considered lost. */
    private static final Duration CANCEL_GRACE_PERIOD = Duration.ofSeconds(3);

    private static final Set<Integer> H2_SYNTAX = Set.of(ErrorCode.SYNTAX_ERROR_1, ErrorCode.SYNTAX_ERROR_2);
    private static final int MYSQL_SYNTAX = 1064;
    private static final Pattern MYSQL_NEAR = Pattern.compile("(?s)([^']* near ')(.*)(' at line \\d+)");

    /** Matches from the first quotation mark, excluding apostrophes as in "Can't" or "server's". */
    private static final Pattern QUOTATION =
            Pattern.compile("(?s)(\"|(?<!\\b\\p{Alpha}\\p{Lower}{1,20})'|'(?![st] )).*");

    private final Database database;
    private final QueryConcurrencyLimiter concurrencyLimiter;

    public QueryRunner(Database database) {
        this.database = database;
        this.concurrencyLimiter = new QueryConcurrencyLimiter(database.getPoolSize());
    }

    /** Throws {@link LoadException} if the query fails, attempts a write, or exceeds {@code timeout}. */
    public void runQuery(
            SqlStatement query,
            Function<String, @Nullable Object> values,
            Window window,
            Duration timeout,
            RowSink sink) {
        DatabaseVendor vendor = database.getVendor();
        if (!query.runsOn(vendor)) {
            throw new LoadException("there is no <sql> for " + vendor.getId());
        }
        List<@Nullable Object> arguments = query.getArguments(vendor, values);
        concurrencyLimiter.acquire(query, timeout);
        try (Connection connection = database.getDataSource().getConnection()) {
            // The pool rolls back and resets these properties when the connection is released.
            if (vendor == DatabaseVendor.MYSQL) {
                // Overrides the driver's socket timeout, which may be shorter or longer than the query's.
                connection.setNetworkTimeout(Runnable::run, (int)
                        Math.min(timeout.plus(CANCEL_GRACE_PERIOD).toMillis(), Integer.MAX_VALUE));
                connection.setReadOnly(true);
            } else {
                connection.setAutoCommit(false);
            }
            ParsedSql parsedSql = query.getParsedSql(vendor);
            fetchRows(connection, parsedSql, parsedSql.expandLists(values), arguments, window, timeout, sink);
            if (vendor == DatabaseVendor.H2) {
                rejectWrites(connection);
            }
        } catch (SQLTimeoutException e) {
            throw new LoadException("the query took longer than " + timeout.toMillis() + " ms");
        } catch (SQLTransientConnectionException e) {
            throw new LoadException(describeConnectionFailure(e));
        } catch (SQLSyntaxErrorException | SQLDataException | SQLIntegrityConstraintViolationException e) {
            // MySQL reports an ambiguous column name as a constraint violation.
            throw LoadException.createPermanent(describeWithoutValues(e, arguments));
        } catch (SQLException e) {
            throw new LoadException(describeWithoutValues(e, arguments));
        } finally {
            concurrencyLimiter.release(query);
        }
    }

    private void fetchRows(
            Connection connection,
            ParsedSql query,
            String jdbcSql,
            List<@Nullable Object> arguments,
            Window window,
            Duration timeout,
            RowSink sink)
            throws SQLException {
        long deadline = System.nanoTime() + timeout.toNanos();
        boolean hasLimitClause = query.hasLimitClause();
        String sql = jdbcSql + (hasLimitClause ? "" : "\nLIMIT " + window.count() + " OFFSET " + window.offset());
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < arguments.size(); i++) {
                statement.setObject(i + 1, arguments.get(i));
            }
            if (database.getVendor() == DatabaseVendor.MYSQL) {
                statement.setFetchSize(Integer.MIN_VALUE); // Enables streaming in Connector/J.
            }
            statement.setQueryTimeout((int) timeout.plusMillis(999).toSeconds());
            boolean streaming = false;
            try {
                ResultSet rows = statement.executeQuery();
                streaming = true;
                copyRows(rows, query, new Window(hasLimitClause ? window.offset() : 0, window.count()), deadline, sink);
            } catch (SQLException | RuntimeException e) {
                if (database.getVendor() == DatabaseVendor.MYSQL && (streaming || e instanceof SQLTimeoutException)) {
                    // Connector/J would read all remaining rows first, and after a timeout rejects every statement.
                    database.discardConnection(connection);
                }
                throw e;
            } finally {
                if (database.getVendor() == DatabaseVendor.H2) {
                    resetTimeout(connection);
                }
            }
        }
    }

    private static void copyRows(ResultSet rows, ParsedSql query, Window window, long deadline, RowSink sink)
            throws SQLException {
        List<ResultColumn> columns = new ArrayList<>();
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
            columns.add(ResultColumn.of(rows.getMetaData(), i, query));
        }
        sink.acceptColumns(columns);
        for (long rowIndex = 0; rowIndex < window.offset() + window.count() && rows.next(); rowIndex++) {
            if (System.nanoTime() - deadline > 0) {
                throw new SQLTimeoutException();
            }
            if (rowIndex >= window.offset()) {
                sink.acceptRow(readRow(rows, columns));
            }
        }
    }

    private static List<@Nullable String> readRow(ResultSet row, List<ResultColumn> columns) throws SQLException {
        List<@Nullable String> values = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            values.add(columns.get(i).readValue(row, i + 1));
        }
        return values;
    }

    /** H2 applies a statement's timeout to the entire connection. */
    private static void resetTimeout(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(0);
        }
    }

    /** H2 has no read-only transactions, but it gives a transaction an ID only once that has written. */
    private static void rejectWrites(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet id = statement.executeQuery("SELECT TRANSACTION_ID()")) {
            if (id.next() && id.getObject(1) != null) {
                throw LoadException.createPermanent(
                        "the query tried to write in a READ ONLY transaction, and was rolled back");
            }
        }
    }

    /** Omits HikariCP's message, which differs on each failure and would defeat log deduplication. */
    private static String describeConnectionFailure(SQLTransientConnectionException rejection) {
        if (rejection.getCause() instanceof SQLException cause) {
            return "cannot connect to the database: " + describeWithoutValues(cause, List.of());
        }
        return rejection.getSQLState() == null
                ? "no connection to the database became free in time"
                : describeWithoutValues(rejection, List.of());
    }

    /**
     * Describes {@code failure} without quoted text, because drivers quote bound values, possibly escaped or truncated.
     */
    public static String describeWithoutValues(SQLException failure, List<@Nullable Object> arguments) {
        String message = String.valueOf(failure.getMessage())
                .replaceFirst("(?s); SQL statement:.*", "")
                .replaceAll("\\s+", " ");
        String state = String.valueOf(failure.getSQLState());
        // H2 parses a statement before the values are bound.
        boolean containsNoValues =
                state.startsWith("42S") || state.startsWith("08") || H2_SYNTAX.contains(failure.getErrorCode());
        if (!containsNoValues && arguments.stream().anyMatch(Objects::nonNull)) {
            message = truncateAtFirstValue(message, failure.getErrorCode());
        }
        return message + " (SQLSTATE " + state + ")";
    }

    /** MySQL quotes the statement from the syntax error onward, with each value inlined as a string or number. */
    private static String truncateAtFirstValue(String message, int code) {
        Matcher syntax = MYSQL_NEAR.matcher(message);
        return code == MYSQL_SYNTAX && syntax.matches()
                ? syntax.group(1) + syntax.group(2).replaceFirst("(?s)['\"\\d].*", "…") + syntax.group(3)
                : QUOTATION.matcher(message).replaceFirst("…");
    }
}
