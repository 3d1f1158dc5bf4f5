package dev.platen.records;

import dev.platen.diagnostics.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * One difference between a table and its record.
 *
 * @param diagnostic located in the record; if {@code change} is null, it describes the manual migration
 * @param change the statement that resolves the difference without data loss, if one exists
 * @param harmless whether the table only allows more than the record requires, as after a rollback
 */
record SchemaDifference(Diagnostic diagnostic, @Nullable Change change, boolean harmless) {

    /** One statement, and the name of its migration. */
    record Change(String name, String sql) {}
}
