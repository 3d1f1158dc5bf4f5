package dev.platen.records;

import static dev.platen.records.TableDefinition.quoteIdentifier;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.NameSuggester;
import dev.platen.records.TableMetadata.ColumnMetadata;
import dev.platen.records.TableMetadata.Reference;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Compares a table with its record. A refresh validates with the differences, and {@code generate} migrates them. */
final class SchemaComparator {

    private final TableDefinition table;
    private final Connection connection;
    private final Set<String> existingTables;
    private final List<SchemaDifference> differences = new ArrayList<>();

    private SchemaComparator(TableDefinition table, Connection connection) throws SQLException {
        this.table = table;
        this.connection = connection;
        this.existingTables = TableMetadata.listTableNames(connection);
    }

    static List<SchemaDifference> compareTable(TableDefinition table, RecordDefinitions records, Connection connection)
            throws SQLException {
        SchemaComparator comparator = new SchemaComparator(table, connection);
        comparator.checkReferencedTables(records);
        if (comparator.existingTables.contains(table.name())) {
            comparator.compareColumns(TableMetadata.read(connection, table.name()));
        } else if (comparator.differences.isEmpty()) {
            comparator.addChange(
                    table.location(),
                    "there is no table \"" + table.name() + "\"",
                    "create_" + table.name(),
                    DdlGenerator.generateCreateTable(table, comparator.existingTables));
        }
        return comparator.differences;
    }

    private void checkReferencedTables(RecordDefinitions records) throws SQLException {
        Set<String> availableTables = new TreeSet<>(existingTables);
        availableTables.addAll(records.tables().keySet());
        for (ColumnDefinition column : table.columns().values()) {
            String target = column.references();
            if (target != null && !availableTables.contains(target)) {
                addError(
                        column.location(),
                        "there is no record or table \"" + target + "\""
                                + NameSuggester.suggest(target, availableTables));
            } else if (target != null && !records.tables().containsKey(target)) {
                ColumnMetadata key =
                        TableMetadata.read(connection, target).columns().get(ColumnDefinition.ID);
                if (key == null || key.jdbcType() != Types.BIGINT) {
                    addError(
                            column.location(),
                            "on MySQL a field can refer to \"" + target + "\" only if its id is a BIGINT");
                }
            }
        }
    }

    private void compareColumns(TableMetadata stored) throws SQLException {
        for (ColumnDefinition column : table.columns().values()) {
            ColumnMetadata actual = stored.columns().get(column.name());
            if (actual == null) {
                addMissingColumn(column);
            } else {
                int previousCount = differences.size();
                compareColumn(column, actual, stored);
                // A statement that redefines the column also sets its default.
                if (differences.subList(previousCount, differences.size()).stream()
                        .allMatch(SchemaDifference::harmless)) {
                    compareDefault(column, actual);
                }
                compareReference(column, stored);
            }
        }
        if (stored.columns().containsKey(ColumnDefinition.ID) && !stored.isUnique(List.of(ColumnDefinition.ID))) {
            addManualChange(
                    table.location(),
                    "id is not the table's key",
                    "ADD PRIMARY KEY (" + quoteIdentifier(ColumnDefinition.ID) + ")");
        }
        table.indexes().stream()
                .filter(index ->
                        !stored.hasIndex(index) && stored.columns().keySet().containsAll(index.columns()))
                .forEach(index -> addMissingIndex(index, stored));
        checkExtraColumns(stored);
    }

    private void addMissingColumn(ColumnDefinition column) {
        String description = "the table has no column \"" + column.name() + "\"";
        if (column.needsValue()) {
            addError(
                    column.location(),
                    description
                            + ", and its rows would have no value for it; give the field a default, or add it without"
                            + " required and fill it first");
        } else {
            addAlteration(
                    column.location(),
                    description,
                    "add_" + table.name() + "_" + column.name(),
                    "ADD COLUMN " + DdlGenerator.formatColumn(column));
        }
    }

    private void addMissingIndex(TableDefinition.Index index, TableMetadata stored) {
        String description = "the table has no %sindex on %s"
                .formatted(index.unique() ? "unique " : "", String.join(", ", index.columns()));
        if (canBeIndexed(index.columns(), stored)) {
            addAlteration(
                    index.location(),
                    description,
                    "index_" + table.name() + "_" + index.columns().get(0),
                    "ADD " + DdlGenerator.formatIndex(table, index));
        } else {
            addError(
                    index.location(),
                    description + ", and its columns are too large for one on MySQL; narrow them by hand first");
        }
    }

    /** Applies MySQL's index size limit, which H2 lacks, to the larger of each column and its field. */
    private boolean canBeIndexed(List<String> names, TableMetadata stored) {
        long bytes = 0;
        for (String name : names) {
            ColumnDefinition field = table.columns().get(name);
            ColumnMetadata actual = stored.columns().get(name);
            bytes += Math.max(
                    field == null ? 0 : TableDefinitionReader.getIndexBytes(field),
                    actual != null && ColumnType.STRING.isCompatibleWith(actual.jdbcType()) ? 4L * actual.size() : 0);
        }
        return bytes <= TableDefinitionReader.MAX_INDEX_BYTES;
    }

    private void compareColumn(ColumnDefinition column, ColumnMetadata actual, TableMetadata stored) {
        String modifyClause = "MODIFY COLUMN " + DdlGenerator.formatColumn(column);
        String subject = "the column \"" + column.name() + "\"";
        boolean decimal = column.type() == ColumnType.DECIMAL;
        // The field's size minus the column's, before and after the decimal point.
        int lengthDelta = column.type() == ColumnType.INTEGER
                ? (actual.jdbcType() == Types.BIGINT ? 0 : 1)
                : column.length() == 0 ? 0 : column.length() - column.scale() - (actual.size() - actual.scale());
        int scaleDelta = decimal ? column.scale() - actual.scale() : 0;
        boolean widens = lengthDelta > 0 || scaleDelta > 0;
        boolean narrows = (lengthDelta < 0 && column.type() != ColumnType.TEXT) || scaleDelta < 0;
        boolean relaxes = !column.required() && !actual.nullable();
        if (!column.type().isCompatibleWith(actual.jdbcType())) {
            addManualChange(
                    column.location(),
                    subject + " is " + actual.typeName() + ", not " + DdlGenerator.formatType(column),
                    modifyClause);
        } else if (column.required() && actual.nullable()) {
            addManualChange(
                    column.location(),
                    subject + " allows NULL, so its empty values must be filled first",
                    modifyClause);
        } else if (narrows && (widens || relaxes)) {
            addManualChange(column.location(), subject + " would grow in one way and shrink in another", modifyClause);
        } else if (widens
                && stored.indexes().stream()
                        .anyMatch(names -> names.contains(column.name()) && !canBeIndexed(names, stored))) {
            addError(
                    column.location(),
                    subject + " would grow too large for its index on MySQL; drop that by hand first");
        } else if (widens || relaxes) {
            String description =
                    subject + (widens ? " is smaller than " + DdlGenerator.formatType(column) : " does not allow NULL");
            addAlteration(column.location(), description, "widen_" + table.name() + "_" + column.name(), modifyClause);
        } else if (narrows) {
            addNote(
                    column.location(),
                    subject + " is larger than the field; to narrow it" + formatManualHint(modifyClause));
        }
    }

    private void compareDefault(ColumnDefinition column, ColumnMetadata actual) throws SQLException {
        if (ColumnDefaultComparator.differs(actual.defaultValue(), column.defaultValue(), connection)) {
            addAlteration(
                    column.location(),
                    "the column \"" + column.name() + "\" and its field differ in their default",
                    "default_" + table.name() + "_" + column.name(),
                    DdlGenerator.formatDefaultChange(column, actual));
        }
    }

    private void compareReference(ColumnDefinition column, TableMetadata stored) {
        Reference actual = stored.references().get(column.name());
        String target = column.references();
        String subject = "the column \"" + column.name() + "\"";
        if (target == null && actual != null) {
            addNote(
                    column.location(),
                    subject + " still refers to " + actual.table() + "; drop that constraint by hand");
        } else if (target != null && actual == null && existingTables.contains(target)) {
            addAlteration(
                    column.location(),
                    subject + " does not refer to " + target,
                    "link_" + table.name() + "_" + column.name(),
                    "ADD " + DdlGenerator.formatForeignKey(table, column));
        } else if (target != null && actual != null && !actual.equals(new Reference(target, column.onDelete()))) {
            addError(
                    column.location(),
                    subject + " refers to " + actual.table() + " in another way; drop that constraint in a migration"
                            + " by hand, and generate will write the new one");
        }
    }

    private void checkExtraColumns(TableMetadata stored) {
        stored.columns().forEach((name, actual) -> {
            if (table.columns().containsKey(name)) {
                return;
            }
            String description = "the record has no field for the column \"" + name + "\"";
            String dropClause = "DROP COLUMN " + quoteIdentifier(name);
            if (actual.nullable() || actual.generated()) {
                addNote(table.location(), description + "; to drop it and its data" + formatManualHint(dropClause));
            } else {
                addManualChange(table.location(), description + ", which needs a value", dropClause);
            }
        });
        stored.uniques().stream()
                .filter(names -> !names.contains(ColumnDefinition.ID))
                .filter(names -> table.indexes().stream()
                        .noneMatch(index ->
                                index.unique() && Set.copyOf(index.columns()).equals(Set.copyOf(names))))
                .forEach(names -> addNote(
                        table.location(),
                        "the table still keeps " + String.join(", ", names) + " unique; drop that constraint by hand"));
    }

    private void addAlteration(Diagnostic location, String description, String name, String change) {
        addChange(location, description, name, DdlGenerator.generateAlterTable(table, change));
    }

    private void addChange(Diagnostic location, String description, String name, String sql) {
        Diagnostic diagnostic = location.withMessage(description + "; run generate to write the migration");
        differences.add(new SchemaDifference(diagnostic, new SchemaDifference.Change(name, sql), false));
    }

    private void addManualChange(Diagnostic location, String description, String change) {
        addError(location, description + "; if no data would be lost" + formatManualHint(change));
    }

    private String formatManualHint(String change) {
        return ", write a migration by hand: " + DdlGenerator.generateAlterTable(table, change);
    }

    private void addError(Diagnostic location, String message) {
        differences.add(new SchemaDifference(location.withMessage(message), null, false));
    }

    private void addNote(Diagnostic location, String message) {
        differences.add(new SchemaDifference(location.withMessage(message), null, true));
    }
}
