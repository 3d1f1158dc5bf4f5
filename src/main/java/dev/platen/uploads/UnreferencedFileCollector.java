package dev.platen.uploads;

import dev.platen.database.Database;
import dev.platen.records.ColumnDefinition;
import dev.platen.records.TableDefinition;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Deletes the stored files that no foreign key references, by mark and sweep. The references are read from the
 * database's catalog, so rows that SQL or a cascade deleted count too. Nodes may run it concurrently.
 */
public final class UnreferencedFileCollector {

    public static final Duration INTERVAL = Duration.ofHours(1);

    /** Protects the files of a table whose foreign key is absent while a migration rebuilds it. */
    private static final Duration GRACE_PERIOD = Duration.ofDays(1);

    private static final int BATCH_SIZE = 1_000;
    private static final Logger log = LoggerFactory.getLogger(UnreferencedFileCollector.class);

    private final Database database;
    private final JdbcClient jdbc;
    private final Clock clock;

    public UnreferencedFileCollector(Database database, Clock clock) {
        this.database = database;
        this.jdbc = JdbcClient.create(database.getDataSource());
        this.clock = clock;
    }

    public void collectFiles() {
        try {
            if (selectIds("1 = 1").isEmpty()) {
                return;
            }
            String referenced = buildReferencedCondition();
            long now = clock.instant().getEpochSecond();
            executeForEach(
                    "unreferenced_since IS NOT NULL AND " + referenced,
                    "UPDATE platen_files SET unreferenced_since = NULL");
            executeForEach(
                    "unreferenced_since IS NULL AND NOT " + referenced,
                    "UPDATE platen_files SET unreferenced_since = " + now);
            executeForEach(
                    "unreferenced_since <= " + (now - GRACE_PERIOD.toSeconds()) + " AND NOT " + referenced,
                    "DELETE FROM platen_files");
        } catch (DataAccessException | SQLException e) {
            log.warn("Failed to delete unreferenced files; the next run retries: {}", e.getMessage());
        }
    }

    private String buildReferencedCondition() throws SQLException {
        StringBuilder condition = new StringBuilder("(1 = 0");
        try (Connection connection = database.getDataSource().getConnection();
                ResultSet keys = connection
                        .getMetaData()
                        .getExportedKeys(
                                connection.getCatalog(), connection.getSchema(), ColumnDefinition.FILES_TABLE)) {
            while (keys.next()) {
                String table = keys.getString("FKTABLE_NAME");
                if (!table.equalsIgnoreCase("platen_file_chunks")) {
                    condition.append(" OR EXISTS (SELECT 1 FROM %s r WHERE r.%s = platen_files.id)"
                            .formatted(
                                    TableDefinition.quoteIdentifier(table),
                                    TableDefinition.quoteIdentifier(keys.getString("FKCOLUMN_NAME"))));
                }
            }
        }
        return condition.append(")").toString();
    }

    /**
     * Modifies by primary key, so that no statement locks more than the references to one file. Each statement checks
     * {@code condition} again, because a transaction may have added a reference since the query.
     */
    private void executeForEach(String condition, String statement) {
        List<?> ids;
        do {
            ids = selectIds(condition);
            ids.forEach(id -> jdbc.sql(statement + " WHERE id = ? AND " + condition)
                    .param(id)
                    .update());
        } while (ids.size() == BATCH_SIZE);
    }

    private List<?> selectIds(String condition) {
        return jdbc.sql("SELECT id FROM platen_files WHERE " + condition + " LIMIT " + BATCH_SIZE)
                .query()
                .singleColumn();
    }
}
