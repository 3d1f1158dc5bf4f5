package dev.platen.records;

import dev.platen.database.Database;
import dev.platen.database.migration.MigrationRefreshListener;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.site.definition.DefinitionReader;
import dev.platen.site.files.ApplicationSnapshot;
import dev.platen.xml.SharedXmlCache;
import dev.platen.xml.saxon.XmlEngine;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The migrations that a site's records still require. The plan is computed on an in-memory H2 that runs the site's
 * migrations and then each new one, so it needs no database and contains no statement that H2 rejects.
 *
 * @param migrations the SQL by path relative to the site's root, in execution order
 * @param manualChanges the differences that a refresh rejects and that require a manually written migration
 * @param notes the harmless differences, where a table has more than its record requires
 */
public record MigrationPlan(Map<String, String> migrations, List<Diagnostic> manualChanges, List<Diagnostic> notes) {

    /**
     * Computes the plan without writing any file.
     *
     * @throws DiagnosticException if a record or a migration is invalid
     */
    public static MigrationPlan of(ApplicationSnapshot files) {
        List<Diagnostic> diagnostics = new ArrayList<>(files.getReadErrors(RecordDefinitions.DIRECTORY));
        SharedXmlCache xmlCache = new SharedXmlCache(new XmlEngine(List.of()), files);
        RecordDefinitions records = RecordDefinitions.read(files, new DefinitionReader(xmlCache, diagnostics));
        if (!diagnostics.isEmpty()) {
            throw new DiagnosticException(diagnostics);
        }
        MigrationPlan plan = new MigrationPlan(new LinkedHashMap<>(), new ArrayList<>(), new ArrayList<>());
        try (Database database = MigrationRefreshListener.replayInMemory(files);
                Connection connection = database.getDataSource().getConnection()) {
            plan.planMigrations(records, connection, MigrationRefreshListener.computeNextVersion(files));
        } catch (SQLException e) {
            throw new DiagnosticException(
                    Diagnostic.inFile(RecordDefinitions.DIRECTORY, "cannot generate migrations: " + e.getMessage()));
        }
        return plan;
    }

    private void planMigrations(RecordDefinitions records, Connection connection, BigInteger firstVersion)
            throws SQLException {
        List<TableDefinition> ordered = new ArrayList<>();
        Set<String> visited = new HashSet<>();
        records.tables().keySet().forEach(name -> addAfterReferenced(name, records, visited, ordered));
        // The second pass adds circular foreign keys.
        for (int pass = 0; pass < 2; pass++) {
            for (TableDefinition table : ordered) {
                planTableChanges(table, records, connection, firstVersion);
            }
        }
        for (TableDefinition table : ordered) {
            SchemaComparator.compareTable(table, records, connection)
                    .forEach(remaining -> (remaining.harmless() ? notes : manualChanges).add(remaining.diagnostic()));
        }
    }

    /** Topological sort by depth-first search: a table follows the tables that it references. */
    private static void addAfterReferenced(
            String name, RecordDefinitions records, Set<String> visited, List<TableDefinition> ordered) {
        TableDefinition table = records.tables().get(name);
        if (table != null && visited.add(name)) {
            for (ColumnDefinition column : table.columns().values()) {
                if (column.references() != null) {
                    addAfterReferenced(column.references(), records, visited, ordered);
                }
            }
            ordered.add(table);
        }
    }

    private void planTableChanges(
            TableDefinition table, RecordDefinitions records, Connection connection, BigInteger firstVersion)
            throws SQLException {
        for (SchemaDifference difference : SchemaComparator.compareTable(table, records, connection)) {
            SchemaDifference.Change change = difference.change();
            if (change == null) {
                continue;
            }
            try (Statement statement = connection.createStatement()) {
                statement.execute(change.sql());
            } catch (SQLException e) {
                throw new DiagnosticException(
                        difference.diagnostic().withMessage("the migration for this would fail: " + e.getMessage()));
            }
            BigInteger version = firstVersion.add(BigInteger.valueOf(migrations.size()));
            migrations.put("migrations/V" + version + "__" + change.name() + ".sql", change.sql() + ";\n");
        }
    }
}
