package dev.platen.records;

import static dev.platen.records.TableDefinition.quoteIdentifier;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Generates DDL statements that are valid on both H2 and MySQL. */
final class DdlGenerator {

    /** H2 parses this as a comment. It makes MySQL compare text as H2 does: accent-sensitive and case-insensitive. */
    private static final String MYSQL_OPTIONS = "/*!80000 ENGINE=InnoDB CHARSET=utf8mb4 COLLATE=utf8mb4_0900_as_ci */";

    private static final int MAX_NAME_LENGTH = 64;
    private static final int MAX_VARCHAR_LENGTH = 16_383;

    private DdlGenerator() {}

    /** Omits foreign keys to other tables that are not in {@code existingTables}. */
    static String generateCreateTable(TableDefinition table, Set<String> existingTables) {
        List<String> parts = new ArrayList<>();
        table.columns().values().forEach(column -> parts.add(formatColumn(column)));
        parts.add("PRIMARY KEY (" + quoteIdentifier(ColumnDefinition.ID) + ")");
        table.indexes().forEach(index -> parts.add(formatIndex(table, index)));
        table.columns().values().stream()
                .filter(column -> column.references() != null)
                .filter(column -> existingTables.contains(column.references())
                        || table.name().equals(column.references()))
                .forEach(column -> parts.add(formatForeignKey(table, column)));
        return "CREATE TABLE " + quoteIdentifier(table.name()) + " (\n    " + String.join(",\n    ", parts) + "\n) "
                + MYSQL_OPTIONS;
    }

    static String generateAlterTable(TableDefinition table, String change) {
        return "ALTER TABLE " + quoteIdentifier(table.name()) + " " + change;
    }

    static String formatColumn(ColumnDefinition column) {
        return quoteIdentifier(column.name()) + " " + formatType(column)
                + formatDefault(column, column.type() == ColumnType.TEXT) + formatNotNull(column);
    }

    private static String formatNotNull(ColumnDefinition column) {
        return column.required() ? " NOT NULL" : "";
    }

    /** Uses the type of {@code actual}, which may be larger than the field's. */
    static String formatDefaultChange(ColumnDefinition column, TableMetadata.ColumnMetadata actual) {
        if (column.type().isTextual() && actual.size() > MAX_VARCHAR_LENGTH) {
            // MySQL can change the default of a TEXT column only by redefining the column.
            return "MODIFY COLUMN " + quoteIdentifier(column.name()) + " MEDIUMTEXT" + formatDefault(column, true)
                    + formatNotNull(column);
        }
        String alter = "ALTER COLUMN " + quoteIdentifier(column.name());
        if (column.defaultValue() != null) {
            return alter + " SET" + formatDefault(column, false);
        }
        // After DROP DEFAULT, MySQL demands a value even where NULL is allowed.
        return alter + (actual.nullable() ? " SET DEFAULT NULL" : " DROP DEFAULT");
    }

    static String formatType(ColumnDefinition column) {
        return switch (column.type()) {
            case STRING -> "VARCHAR(" + column.length() + ")";
            case TEXT -> "MEDIUMTEXT";
            case INTEGER -> "BIGINT";
            case DECIMAL -> "DECIMAL(" + column.length() + ", " + column.scale() + ")";
            case BOOLEAN -> "BOOLEAN";
            case DATE -> "DATE";
            case TIMESTAMP -> "DATETIME(6)";
        };
    }

    private static String formatDefault(ColumnDefinition column, boolean longText) {
        Object value = column.defaultValue();
        if (value == null) {
            return "";
        }
        String text = value instanceof BigDecimal number ? number.toPlainString() : value.toString();
        String literal =
                value instanceof Number || value instanceof Boolean ? text : "'" + text.replace("'", "''") + "'";
        // MySQL accepts only an expression as the default of a TEXT column.
        return " DEFAULT " + (longText ? "(" + literal + ")" : literal);
    }

    static String formatIndex(TableDefinition table, TableDefinition.Index index) {
        String columns = " (" + quoteIdentifier(index.columns()) + ")";
        return index.unique()
                ? "CONSTRAINT " + createConstraintName("uq", table, index.columns()) + " UNIQUE" + columns
                : "INDEX " + createConstraintName("ix", table, index.columns()) + columns;
    }

    static String formatForeignKey(TableDefinition table, ColumnDefinition column) {
        return "CONSTRAINT %s FOREIGN KEY (%s) REFERENCES %s (%s)%s"
                .formatted(
                        createConstraintName("fk", table, List.of(column.name())),
                        quoteIdentifier(column.name()),
                        quoteIdentifier(requireNonNull(column.references())),
                        quoteIdentifier(ColumnDefinition.ID),
                        switch (column.onDelete()) {
                            case REFUSE -> "";
                            case CASCADE -> " ON DELETE CASCADE";
                            case CLEAR -> " ON DELETE SET NULL";
                        });
    }

    /** Explicit names are the same on both databases, so that one migration can drop the constraint. */
    private static String createConstraintName(String prefix, TableDefinition table, List<String> columns) {
        String name = prefix + "_" + table.name() + "__" + String.join("__", columns);
        return name.length() <= MAX_NAME_LENGTH
                ? name
                : name.substring(0, MAX_NAME_LENGTH - 9) + "_" + Integer.toHexString(name.hashCode());
    }
}
