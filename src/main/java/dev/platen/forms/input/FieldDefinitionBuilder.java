package dev.platen.forms.input;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.NameSuggester;
import dev.platen.records.ColumnDefinition;
import dev.platen.records.ColumnType;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.pages.ParameterDefinition;
import dev.platen.site.pages.ParameterType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Builds a {@code <field>} while its form is read, inferring its type and length from the columns it is bound to. */
public final class FieldDefinitionBuilder {

    /** Applies to a string field that has no {@code max} and is bound to no column. */
    private static final int DEFAULT_LENGTH = 10_000;

    private static final int DEFAULT_DIGITS = 30;
    private static final int DEFAULT_SCALE = 10;

    private final DefinitionElement definition;
    private final List<ColumnDefinition> columns = new ArrayList<>();
    private final List<DefinitionElement> readers = new ArrayList<>();
    private boolean required;
    private boolean used;
    private boolean secret;

    FieldDefinitionBuilder(DefinitionElement definition) {
        this.definition = definition;
        this.secret = "password".equalsIgnoreCase(definition.getAttribute("type"));
    }

    public String getName() {
        return requireNonNull(definition.getAttribute("name"));
    }

    public boolean isMultiple() {
        return definition.getBoolean("multiple", definition.getAttribute("split") != null);
    }

    void addReader(DefinitionElement reader) {
        used = true;
        readers.add(reader);
    }

    @Nullable
    String getSameAs() {
        return definition.getAttribute("same-as");
    }

    void markUsed() {
        used = true;
    }

    /**
     * Records that the value is stored in, or compared with, {@code column}.
     *
     * @param valueRequired whether every submission must provide a value for the column
     */
    public void bindToColumn(ColumnDefinition column, boolean valueRequired) {
        used = true;
        columns.add(column);
        required |= valueRequired && column.type() != ColumnType.BOOLEAN && !isMultiple();
    }

    /** Records that an account step reads this field. */
    public void bindToAccountStep(boolean asPassword) {
        used = true;
        required = true;
        secret |= asPassword;
        if (isMultiple() || isFile() || (resolveType() != ParameterType.STRING)) {
            definition.report("an account name or password field must be a single-valued string");
        }
    }

    /**
     * Builds the field, after all steps are read.
     *
     * @param original the field that {@code same-as} refers to
     * @param unwrittenColumns the columns to suggest if no step uses this field
     */
    FieldDefinition build(@Nullable FieldDefinitionBuilder original, List<String> unwrittenColumns) {
        ParameterType type = resolveType();
        ParameterDefinition constraints = ParameterDefinition.read(getName(), type, definition);
        boolean isConfirmation = original != null
                || (constraints.required()
                        && (type == ParameterType.BOOLEAN
                                || constraints.values().size() == 1));
        if (!used && !isConfirmation) {
            definition.report("no step uses the field \"%s\", so its value would be lost%s"
                    .formatted(getName(), NameSuggester.suggest(getName(), unwrittenColumns)));
        }
        if (getName().equals(ColumnDefinition.VERSION)
                && columns.stream().distinct().count() > 1) {
            definition.report("this version would be checked on several records; set overwrite=\"true\" on the steps"
                    + " that it does not apply to");
        }
        boolean password = secret || (original != null && original.secret);
        if (password) {
            readers.forEach(reader ->
                    reader.report("\"" + getName() + "\" is a password, which only an account step may read"));
        }
        FileConstraints file = readFileConstraints();
        int scale = DEFAULT_SCALE;
        int length = type == ParameterType.DECIMAL ? DEFAULT_DIGITS - scale : Integer.MAX_VALUE;
        if (type == ParameterType.STRING && constraints.max() != null) {
            length = constraints.max().magnitude().intValue();
        }
        for (ColumnDefinition column : columns) {
            if (file != null || column.isFile()) {
                continue;
            }
            if (column.type().getParameterType() == type && column.length() > 0) {
                length = Math.min(length, column.length() - column.scale());
                scale = Math.min(scale, column.scale());
            } else if (!isAssignable(type, column.type())) {
                definition.report("this field is of type %s, but is bound to \"%s\", which is of type %s"
                        .formatted(toLowerCaseName(type), column.name(), toLowerCaseName(column.type())));
            }
        }
        return new FieldDefinition(
                constraints,
                definition.getBoolean("required", required),
                password,
                type == ParameterType.DECIMAL ? length + scale : length == Integer.MAX_VALUE ? DEFAULT_LENGTH : length,
                scale,
                isMultiple(),
                definition.parseAttribute("split", "a regular expression", Pattern::compile),
                original == null ? null : original.getName(),
                definition.getAttribute("message"),
                file);
    }

    private boolean isFile() {
        String type = definition.getAttribute("type");
        return type == null ? columns.stream().anyMatch(ColumnDefinition::isFile) : type.equalsIgnoreCase("file");
    }

    private @Nullable FileConstraints readFileConstraints() {
        // Any other field would let a user submit the ID of another user's file.
        columns.stream()
                .filter(column -> column.isFile() != isFile())
                .forEach(column -> definition.report(
                        "this field is bound to \"" + column.name() + "\", so both or neither must be of type file"));
        if (!isFile()) {
            FileConstraints.ATTRIBUTES.stream()
                    .filter(name -> definition.getAttribute(name) != null)
                    .forEach(name -> definition.report(name + " needs type=\"file\""));
            return null;
        }
        if (used && columns.isEmpty()) {
            definition.report(
                    "no <insert> or <update> stores this file in a record's field of type file, so it would be lost");
        }
        return FileConstraints.read(definition);
    }

    private ParameterType resolveType() {
        if (isFile() || "password".equalsIgnoreCase(definition.getAttribute("type"))) {
            return ParameterType.STRING;
        }
        return requireNonNullElse(
                definition.getEnum("type", ParameterType.class),
                columns.isEmpty() ? ParameterType.STRING : columns.get(0).type().getParameterType());
    }

    private static boolean isAssignable(ParameterType field, ColumnType column) {
        return column.getParameterType() == field
                || column.isTextual()
                || (field == ParameterType.INTEGER && column == ColumnType.DECIMAL);
    }

    private static String toLowerCaseName(Enum<?> type) {
        return type.name().toLowerCase(Locale.ROOT);
    }

    DefinitionElement getDefinition() {
        return definition;
    }
}
