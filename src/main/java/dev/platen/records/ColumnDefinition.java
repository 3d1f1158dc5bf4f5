package dev.platen.records;

import dev.platen.diagnostics.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * One field of a record, which is one column of its table.
 *
 * @param length the maximum number of characters of a text, or the precision of a decimal
 * @param scale the number of digits after the decimal point
 * @param defaultValue the value stored when none is provided
 * @param references the table that this foreign key refers to
 * @param location where it is defined
 */
public record ColumnDefinition(
        String name,
        ColumnType type,
        int length,
        int scale,
        boolean required,
        @Nullable Object defaultValue,
        @Nullable String references,
        OnDelete onDelete,
        Diagnostic location) {

    /** The primary key column of every record. */
    public static final String ID = "id";

    /** The optimistic locking column of every record. It starts at 1, and each update increments it. */
    public static final String VERSION = "version";

    /** The table of uploaded files. A field of type {@code file} is a foreign key to it. */
    public static final String FILES_TABLE = "platen_files";

    /** The referential action when the referenced row is deleted. */
    public enum OnDelete {
        REFUSE,
        CASCADE,
        CLEAR
    }

    static ColumnDefinition builtIn(String name, @Nullable Long defaultValue, Diagnostic location) {
        return new ColumnDefinition(
                name, ColumnType.INTEGER, 0, 0, true, defaultValue, null, OnDelete.REFUSE, location);
    }

    public boolean isFile() {
        return FILES_TABLE.equals(references);
    }

    /** Whether an insert must provide a value. */
    public boolean needsValue() {
        return required && defaultValue == null;
    }
}
