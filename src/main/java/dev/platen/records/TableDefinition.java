package dev.platen.records;

import dev.platen.diagnostics.Diagnostic;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A record: the table that one file in {@code records/} defines.
 *
 * @param columns in order, starting with {@code id} and {@code version}
 * @param location where it is defined
 */
public record TableDefinition(
        String name, Map<String, ColumnDefinition> columns, List<Index> indexes, Diagnostic location) {

    /** An index or a unique constraint. */
    public record Index(List<String> columns, boolean unique, Diagnostic location) {}

    /** Both databases accept backticks, so a name may be a reserved word. */
    public static String quoteIdentifier(String name) {
        return "`" + name + "`";
    }

    public static String quoteIdentifier(List<String> names) {
        return names.stream().map(TableDefinition::quoteIdentifier).collect(Collectors.joining(", "));
    }
}
