package dev.platen.records;

import dev.platen.records.ColumnDefinition.OnDelete;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A table's JDBC metadata. Names are in lower case.
 *
 * @param references the foreign keys by column name
 */
record TableMetadata(
        Map<String, ColumnMetadata> columns,
        List<List<String>> uniques,
        List<List<String>> indexes,
        Map<String, Reference> references) {

    record ColumnMetadata(
            int jdbcType,
            String typeName,
            int size,
            int scale,
            boolean nullable,
            @Nullable String defaultValue,
            boolean generated) {}

    record Reference(String table, OnDelete onDelete) {}

    static Set<String> listTableNames(Connection connection) throws SQLException {
        Set<String> names = new TreeSet<>();
        try (ResultSet row =
                connection.getMetaData().getTables(connection.getCatalog(), connection.getSchema(), "%", null)) {
            while (row.next()) {
                names.add(row.getString("TABLE_NAME"));
            }
        }
        return names;
    }

    static TableMetadata read(Connection connection, String name) throws SQLException {
        DatabaseMetaData metadata = connection.getMetaData();
        String catalog = connection.getCatalog();
        String schema = connection.getSchema();
        TableMetadata table =
                new TableMetadata(new LinkedHashMap<>(), new ArrayList<>(), new ArrayList<>(), new LinkedHashMap<>());
        String pattern = name.replace("_", metadata.getSearchStringEscape() + "_");
        try (ResultSet columns = metadata.getColumns(catalog, schema, pattern, "%");
                ResultSet indexes = metadata.getIndexInfo(catalog, schema, name, false, true);
                ResultSet references = metadata.getImportedKeys(catalog, schema, name)) {
            table.addColumns(columns);
            table.addIndexes(indexes);
            table.addReferences(references);
        }
        return table;
    }

    private void addColumns(ResultSet row) throws SQLException {
        while (row.next()) {
            String defaultValue = row.getString("COLUMN_DEF");
            columns.put(
                    readName(row, "COLUMN_NAME"),
                    new ColumnMetadata(
                            row.getInt("DATA_TYPE"),
                            row.getString("TYPE_NAME"),
                            row.getInt("COLUMN_SIZE"),
                            row.getInt("DECIMAL_DIGITS"),
                            row.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls,
                            defaultValue,
                            defaultValue != null
                                    || "YES".equals(row.getString("IS_GENERATEDCOLUMN"))
                                    || "YES".equals(row.getString("IS_AUTOINCREMENT"))));
        }
    }

    /** JDBC lists each index's columns in order. */
    private void addIndexes(ResultSet row) throws SQLException {
        Map<String, List<String>> byName = new LinkedHashMap<>();
        while (row.next()) {
            List<String> index = byName.computeIfAbsent(row.getString("INDEX_NAME"), unused -> new ArrayList<>());
            if (index.isEmpty() && !row.getBoolean("NON_UNIQUE")) {
                uniques.add(index);
            }
            index.add(readName(row, "COLUMN_NAME"));
        }
        indexes.addAll(byName.values());
    }

    private void addReferences(ResultSet row) throws SQLException {
        while (row.next()) {
            OnDelete onDelete = switch (row.getInt("DELETE_RULE")) {
                case DatabaseMetaData.importedKeyCascade -> OnDelete.CASCADE;
                case DatabaseMetaData.importedKeySetNull -> OnDelete.CLEAR;
                default -> OnDelete.REFUSE;
            };
            references.put(readName(row, "FKCOLUMN_NAME"), new Reference(readName(row, "PKTABLE_NAME"), onDelete));
        }
    }

    private static String readName(ResultSet row, String label) throws SQLException {
        return String.valueOf(row.getString(label)).toLowerCase(Locale.ROOT);
    }

    boolean hasIndex(TableDefinition.Index expected) {
        List<String> names = expected.columns();
        return expected.unique()
                ? isUnique(names)
                : indexes.stream()
                        .anyMatch(index -> index.size() >= names.size()
                                && index.subList(0, names.size()).equals(names));
    }

    boolean isUnique(List<String> names) {
        return uniques.stream().anyMatch(unique -> Set.copyOf(unique).equals(Set.copyOf(names)));
    }
}
