package dev.platen.database.transfer;

import static java.util.stream.Collectors.toSet;

import dev.platen.database.Database;
import dev.platen.database.DatabaseConnectionDetails;
import dev.platen.database.DatabaseVendor;
import dev.platen.database.migration.MigrationRunner;
import dev.platen.database.migration.MigrationSet;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.diagnostics.StartupException;
import dev.platen.site.SiteDirectory;
import dev.platen.site.files.ApplicationSnapshot;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * Copies a site's data from the embedded H2 to MySQL. The migrations create the tables, because the vendors' types
 * differ, and write new schema histories. One transaction then replaces any seeded rows with H2's rows.
 *
 * <p>It writes only to a MySQL database without tables, and copies either all rows or none.
 */
public final class H2ToMySqlTransfer {

    private static final String RETRY_HINT =
            "No row was copied. Correct that, drop and create the MySQL database, and transfer again.";

    private H2ToMySqlTransfer() {}

    /**
     * Migrates {@code mysql} and copies the rows.
     *
     * @return the number of rows copied, by table name
     * @throws StartupException if either database fails a precondition, or MySQL rejects a row
     */
    public static Map<String, Long> transferEmbedded(SiteDirectory site, Database mysql) {
        if (!DatabaseConnectionDetails.embeddedFileExists(site.dataDir())) {
            throw new StartupException(
                    "There is no embedded database in " + site.dataDir() + ".",
                    "Give the platen.data-dir that the site was served with.");
        }
        List<MigrationSet> migrationSets =
                List.of(MigrationSet.ofPlaten(), MigrationSet.ofSite(ApplicationSnapshot.EMPTY.reload(site.root())));
        try (Database h2 = Database.openEmbedded(site.dataDir())) {
            migrationSets.forEach(migrationSet -> requireApplied(migrationSet, h2));
            requireOneSchema(h2);
            requireEmpty(mysql);
            try {
                migrationSets.forEach(migrationSet -> new MigrationRunner(mysql, migrationSet).migrate());
                return copyTables(
                        h2,
                        mysql,
                        migrationSets.stream().map(MigrationSet::table).collect(toSet()));
            } catch (DiagnosticException | TableCopier.CopyException e) {
                throw new StartupException(String.valueOf(e.getMessage()), RETRY_HINT);
            } catch (SQLException | DataAccessException e) {
                throw new StartupException(
                        "The transfer failed: "
                                + NestedExceptionUtils.getMostSpecificCause(e).getMessage(),
                        "Drop and create the MySQL database, and transfer again.");
            }
        }
    }

    /** Both histories must match. Otherwise a migration would skip the copied rows or be applied to them twice. */
    private static void requireApplied(MigrationSet migrationSet, Database h2) {
        for (MigrationInfo migration : new MigrationRunner(h2, migrationSet).listMigrations()) {
            MigrationState state = migration.getState();
            if (state.isFailed() || state == MigrationState.PENDING || state == MigrationState.IGNORED) {
                throw new StartupException(
                        "The migration " + migration.getScript() + " has not been applied to " + h2 + ".",
                        "Serve the site on it once with this Platen, stop that, and transfer again.");
            }
            if (state == MigrationState.FUTURE_SUCCESS || state == MigrationState.MISSING_SUCCESS) {
                throw new StartupException(
                        "The migration " + migration.getScript() + " has run on " + h2
                                + ", but is not among the files.",
                        "Transfer with the site and the Platen that last served it.");
            }
        }
    }

    private static void requireOneSchema(Database h2) {
        List<?> otherSchemaTables =
                JdbcClient.create(h2.getDataSource()).sql("""
                        SELECT CONCAT(table_schema, '.', table_name) FROM information_schema.tables
                        WHERE table_type = 'BASE TABLE' AND LOWER(table_schema) NOT IN (LOWER(SCHEMA()), 'information_schema')""").query().singleColumn();
        if (!otherSchemaTables.isEmpty()) {
            throw new StartupException(
                    "The tables " + otherSchemaTables + " are in another schema, and would be left behind.",
                    "Add a migration that moves their rows to tables beside the others, or drops them.");
        }
    }

    private static void requireEmpty(Database mysql) {
        List<String> tables = TableCopier.listTables(JdbcClient.create(mysql.getDataSource()), DatabaseVendor.MYSQL);
        if (!tables.isEmpty()) {
            throw new StartupException(
                    mysql + " is not empty: it has the table " + tables.get(0) + ".",
                    "Name a database with no tables, on which no Platen has been started.");
        }
    }

    /** Closing the connection before the commit rolls everything back. */
    private static Map<String, Long> copyTables(Database h2, Database mysql, Set<String> historyTables)
            throws SQLException {
        try (Connection connection = mysql.getUnpooledDataSource().getConnection()) {
            JdbcClient source = JdbcClient.create(h2.getDataSource());
            JdbcClient target = JdbcClient.create(new SingleConnectionDataSource(connection, true));
            requireNoTriggers(target);
            List<TableCopier> tables = TableCopier.listTables(source, DatabaseVendor.H2).stream()
                    .filter(table -> !historyTables.contains(table))
                    .map(table -> TableCopier.of(table, source, target))
                    .toList();
            tables.forEach(TableCopier::copyAutoIncrement);
            // H2 has enforced the foreign keys, which may be circular. The SQL mode prevents truncation and
            // renumbering.
            target.sql("SET foreign_key_checks = 0, sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO'")
                    .update();
            connection.setAutoCommit(false);
            Map<String, Long> rowCounts = new TreeMap<>();
            tables.forEach(table -> rowCounts.put(table.name(), table.replaceRows()));
            tables.forEach(TableCopier::requireEqualValues);
            connection.commit();
            return rowCounts;
        }
    }

    private static void requireNoTriggers(JdbcClient mysql) {
        List<?> triggers = mysql.sql(
                        "SELECT trigger_name FROM information_schema.triggers WHERE trigger_schema = DATABASE()")
                .query()
                .singleColumn();
        if (!triggers.isEmpty()) {
            throw new TableCopier.CopyException(
                    "The triggers " + triggers + " would fire for the copied rows. Add them after the transfer.");
        }
    }
}
