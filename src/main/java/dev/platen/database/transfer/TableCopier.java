package dev.platen.database.transfer;

import static java.util.Collections.nCopies;
import static java.util.stream.Collectors.joining;

import dev.platen.database.DatabaseVendor;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.util.LinkedCaseInsensitiveMap;

/**
 * Copies one table from H2 to MySQL.
 *
 * @param name the table's name in MySQL; H2 is case-insensitive
 * @param columns the H2 columns that are not generated columns in MySQL
 */
public record TableCopier(String name, List<String> columns, JdbcClient h2, JdbcClient mysql) {

    /** A table cannot be copied without loss. */
    static final class CopyException extends RuntimeException {

        CopyException(String message) {
            super(message);
        }
    }

    public static List<String> listTables(JdbcClient database, DatabaseVendor vendor) {
        return database.sql("SELECT table_name FROM information_schema.tables WHERE table_type = 'BASE TABLE' AND "
                        + (vendor == DatabaseVendor.H2 ? "table_schema = SCHEMA()" : "table_schema = DATABASE()")
                        + " ORDER BY 1")
                .query((row, rowIndex) -> row.getString(1))
                .list();
    }

    /** Finds H2's table and each of its columns in MySQL. */
    static TableCopier of(String table, JdbcClient h2, JdbcClient mysql) {
        String name = listTables(mysql, DatabaseVendor.MYSQL).stream()
                .filter(table::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new CopyException("No migration creates the table " + table + " on MySQL."));
        Map<String, Boolean> computed = new LinkedCaseInsensitiveMap<>();
        mysql.sql("SELECT column_name, generation_expression != '' FROM information_schema.columns"
                        + " WHERE table_schema = DATABASE() AND table_name = ?")
                .param(name)
                .query(row -> {
                    computed.put(row.getString(1), row.getBoolean(2));
                });
        List<String> columns = new ArrayList<>();
        h2.sql("SELECT column_name FROM information_schema.columns WHERE table_schema = SCHEMA() AND table_name = ?")
                .param(table)
                .query(row -> {
                    String column = row.getString(1);
                    Boolean isComputed = computed.get(column);
                    if (isComputed == null) {
                        throw new CopyException(
                                "No migration creates the column " + table + "." + column + " on MySQL.");
                    }
                    if (!isComputed) {
                        columns.add(column);
                    }
                });
        return new TableCopier(name, columns, h2, mysql);
    }

    /** Prevents AUTO_INCREMENT from reusing the key of a deleted row. This is DDL, so it commits implicitly. */
    void copyAutoIncrement() {
        h2.sql("SELECT identity_base FROM information_schema.columns"
                        + " WHERE table_schema = SCHEMA() AND LOWER(table_name) = LOWER(?) AND identity_base > 0")
                .param(name)
                .query(row -> {
                    mysql.sql("ALTER TABLE " + quoteIdentifier(name) + " AUTO_INCREMENT = " + row.getLong(1))
                            .update();
                });
    }

    /** Returns the number of rows copied. Rows are copied one at a time, so the table may have any size. */
    long replaceRows() {
        String columnList = columns.stream().map(TableCopier::quoteIdentifier).collect(joining(", "));
        String insert = "INSERT INTO %s (%s) VALUES (%s)"
                .formatted(quoteIdentifier(name), columnList, String.join(", ", nCopies(columns.size(), "?")));
        AtomicLong rows = new AtomicLong();
        try {
            mysql.sql("DELETE FROM " + quoteIdentifier(name)).update();
            h2.sql("SELECT " + columnList + " FROM " + quoteIdentifier(name)).query(row -> {
                List<@Nullable Object> values = new ArrayList<>();
                for (int column = 1; column <= columns.size(); column++) {
                    values.add(readValue(row, column));
                }
                rows.addAndGet(mysql.sql(insert).params(values).update());
            });
        } catch (DataAccessException e) {
            throw new CopyException("The table " + name + " cannot be copied: "
                    + e.getMostSpecificCause().getMessage());
        }
        return rows.get();
    }

    /** Reads every column back, generated ones included: MySQL rounds, pads and normalizes values without an error. */
    void requireEqualValues() {
        Map<String, ValueHasher> hashers = new LinkedHashMap<>();
        h2.sql("SELECT * FROM " + quoteIdentifier(name) + " LIMIT 0").query(rows -> {
            for (int index = 1; index <= rows.getMetaData().getColumnCount(); index++) {
                hashers.put(rows.getMetaData().getColumnName(index), ValueHasher.of(rows.getMetaData(), index));
            }
            return hashers;
        });
        long[] expected = computeChecksums(hashers, h2);
        long[] actual = computeChecksums(hashers, mysql);
        List<String> names = List.copyOf(hashers.keySet());
        List<String> changedColumns = IntStream.range(0, names.size())
                .filter(index -> expected[index] != actual[index])
                .mapToObj(index -> name + "." + names.get(index))
                .toList();
        if (!changedColumns.isEmpty()) {
            throw new CopyException("MySQL would change values in " + String.join(", ", changedColumns)
                    + ". Add a migration that gives each column a type that holds its values, such as DATETIME(6),"
                    + " TIME(6), DOUBLE or a wider DECIMAL, or that rounds the values.");
        }
    }

    /** Returns one checksum for each column, independent of the row order. The rows are streamed. */
    private long[] computeChecksums(Map<String, ValueHasher> hashers, JdbcClient database) {
        List<ValueHasher> functions = List.copyOf(hashers.values());
        long[] sums = new long[functions.size()];
        String selectList =
                hashers.keySet().stream().map(TableCopier::quoteIdentifier).collect(joining(", "));
        database.sql("SELECT " + selectList + " FROM " + quoteIdentifier(name))
                .withFetchSize(database.equals(mysql) ? Integer.MIN_VALUE : 0)
                .query(row -> {
                    for (int index = 0; index < sums.length; index++) {
                        sums[index] += functions.get(index).hashValue(row, index + 1);
                    }
                });
        return sums;
    }

    /** Uses {@code java.time} types, because the {@code java.sql} types would apply the JVM's time zone. */
    private static @Nullable Object readValue(ResultSet row, int column) throws SQLException {
        if (row.getMetaData().getColumnTypeName(column).equals("UUID")) {
            return row.getString(column); // Connector/J would send the Java serialization of a UUID.
        }
        return switch (row.getMetaData().getColumnType(column)) {
            case Types.TIMESTAMP -> row.getObject(column, LocalDateTime.class);
            case Types.DATE -> row.getObject(column, LocalDate.class);
            case Types.TIME -> row.getObject(column, LocalTime.class);
            case Types.BLOB -> row.getBytes(column);
            case Types.CLOB, Types.OTHER -> row.getString(column);
            default -> row.getObject(column);
        };
    }

    private static String quoteIdentifier(String identifier) {
        return "`" + identifier.replace("`", "``") + "`";
    }
}
