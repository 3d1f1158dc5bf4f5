package dev.platen.records;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.NameSuggester;
import dev.platen.records.ColumnDefinition.OnDelete;
import dev.platen.site.definition.DefinitionElement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one record, and rejects definitions that H2 or MySQL would reject. */
final class TableDefinitionReader {

    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]{0,49}");
    private static final String NAME_RULE = "up to 50 small letters, digits and underscores, starting with a letter";

    // MySQL's limits. It counts four bytes for a character.
    private static final int MAX_ROW_BYTES = 65_000;
    static final int MAX_INDEX_BYTES = 3_072;

    private final Map<String, ColumnDefinition> columns = new LinkedHashMap<>();
    private final List<TableDefinition.Index> indexes = new ArrayList<>();

    private TableDefinitionReader() {}

    static TableDefinition read(String name, DefinitionElement record) {
        if (!NAME.matcher(name).matches()) {
            record.report("a record's file is directly in records/, and is named after its table: " + NAME_RULE);
        } else if (name.startsWith("platen_") || name.startsWith("spring_session") || name.equals("global_ids")) {
            record.report("the name \"" + name + "\" is reserved for Platen's tables");
        }
        return new TableDefinitionReader().readTable(name, record);
    }

    private TableDefinition readTable(String name, DefinitionElement record) {
        columns.put(
                ColumnDefinition.ID, ColumnDefinition.builtIn(ColumnDefinition.ID, null, record.createDiagnostic("")));
        columns.put(
                ColumnDefinition.VERSION,
                ColumnDefinition.builtIn(ColumnDefinition.VERSION, 1L, record.createDiagnostic("")));
        record.getChildrenByKey("field", "name").forEach(this::addField);
        record.getChildren("unique").forEach(index -> addIndex(index, index.getTokens("fields"), true));
        record.getChildren("index").forEach(index -> addIndex(index, index.getTokens("fields"), false));
        if (columns.values().stream()
                        .mapToInt(TableDefinitionReader::getStorageBytes)
                        .sum()
                > MAX_ROW_BYTES) {
            record.report("these fields are too long for one row of MySQL; give the longest type=\"text\"");
        }
        return new TableDefinition(
                name, Collections.unmodifiableMap(columns), List.copyOf(indexes), record.createDiagnostic(""));
    }

    private void addField(String name, DefinitionElement field) {
        if (!NAME.matcher(name).matches()) {
            field.report("\"" + name + "\" cannot name a field; use " + NAME_RULE);
        } else if (columns.containsKey(name)) {
            field.report("every record has \"" + name + "\" already; leave this field out");
            return;
        }
        columns.put(name, readColumn(name, field));
        if (field.getBoolean("unique", false)) {
            addIndex(field, List.of(name), true);
        }
    }

    private static ColumnDefinition readColumn(String name, DefinitionElement field) {
        boolean file = "file".equalsIgnoreCase(field.getAttribute("type"));
        if (file
                && Stream.of("references", "on-delete", "default")
                        .anyMatch(attribute -> field.getAttribute(attribute) != null)) {
            field.report("a field of type file has no references, on-delete or default");
        }
        String references = file ? ColumnDefinition.FILES_TABLE : field.getAttribute("references");
        ColumnType type = file
                ? ColumnType.INTEGER
                : requireNonNullElse(
                        field.getEnum("type", ColumnType.class),
                        references == null ? ColumnType.STRING : ColumnType.INTEGER);
        boolean required = field.getBoolean("required", false);
        OnDelete onDelete = requireNonNullElse(field.getEnum("on-delete", OnDelete.class), OnDelete.REFUSE);
        if (references == null && onDelete != OnDelete.REFUSE) {
            field.report("on-delete needs references");
        } else if (references != null && type != ColumnType.INTEGER) {
            field.report("a field that references a record stores its id; omit type");
        } else if (references != null && !NAME.matcher(references).matches()) {
            field.report("references takes the name of a record or a table: " + NAME_RULE);
        } else if (required && onDelete == OnDelete.CLEAR) {
            field.report("a required field cannot be cleared; use on-delete=\"cascade\" or \"refuse\"");
        }
        int length = switch (type) {
            case STRING -> requireNonNullElse(field.getInteger("length", 1, 4_000), 200);
            case TEXT -> requireNonNullElse(field.getInteger("length", 1, 1_000_000), 10_000);
            case DECIMAL -> requireNonNullElse(field.getInteger("length", 1, 30), 18);
            default -> rejectAttribute(field, "length", type);
        };
        int scale = type == ColumnType.DECIMAL
                ? requireNonNullElse(field.getInteger("scale", 0, length), Math.min(2, length))
                : rejectAttribute(field, "scale", type);
        return new ColumnDefinition(
                name,
                type,
                length,
                scale,
                required,
                readDefaultValue(field, type, length),
                references,
                onDelete,
                field.createDiagnostic(""));
    }

    private static int rejectAttribute(DefinitionElement field, String attribute, ColumnType type) {
        if (field.getAttribute(attribute) != null) {
            field.report("a field of type " + type.name().toLowerCase(Locale.ROOT) + " has no " + attribute);
        }
        return 0;
    }

    private static @Nullable Object readDefaultValue(DefinitionElement field, ColumnType type, int length) {
        Object value = field.parseAttribute(
                "default", type.getParameterType().getDescription(), type.getParameterType()::toJava);
        if (value instanceof String text && text.length() > length) {
            field.report("the default has " + text.length() + " characters, but the field's length is " + length);
        } else if (value instanceof String text && text.contains("\\")) {
            field.report("a default cannot contain a backslash, which H2 and MySQL read differently");
        }
        return value;
    }

    private void addIndex(DefinitionElement index, List<String> names, boolean unique) {
        int bytes = 0;
        for (String name : names) {
            if (!columns.containsKey(name)) {
                index.report("there is no field \"" + name + "\"" + NameSuggester.suggest(name, columns.keySet()));
                return;
            }
            bytes += getIndexBytes(requireNonNull(columns.get(name)));
        }
        if (bytes > MAX_INDEX_BYTES) {
            index.report("MySQL can index strings of up to 768 characters in all, and no field of type text");
        } else if (Set.copyOf(names).size() < names.size()) {
            index.report("a field is listed twice");
        } else if (indexes.stream().noneMatch(other -> other.columns().equals(names))) {
            indexes.add(new TableDefinition.Index(names, unique, index.createDiagnostic("")));
        }
    }

    /** The column's contribution to the size of an index key. */
    static int getIndexBytes(ColumnDefinition column) {
        return column.type() == ColumnType.TEXT ? MAX_INDEX_BYTES + 1 : getStorageBytes(column);
    }

    private static int getStorageBytes(ColumnDefinition column) {
        return column.type() == ColumnType.STRING ? 4 * column.length() : 16;
    }
}
