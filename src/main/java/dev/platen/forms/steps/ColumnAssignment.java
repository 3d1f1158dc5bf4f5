package dev.platen.forms.steps;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.platen.diagnostics.NameSuggester;
import dev.platen.forms.input.FieldDefinitionBuilder;
import dev.platen.forms.input.FieldError;
import dev.platen.forms.input.FormValues;
import dev.platen.forms.input.VariableScope;
import dev.platen.records.ColumnDefinition;
import dev.platen.records.TableDefinition;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.pages.ParameterType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/**
 * A column and its value, from a {@code <set>}, a {@code <where>} or a field with the column's name.
 *
 * @param from the name of the source variable; if null, the value is {@code constant}
 */
record ColumnAssignment(
        ColumnDefinition column,
        @Nullable String from,
        @Nullable Object constant) {

    /** Reads the children of {@code step} that are called {@code element}. */
    static List<ColumnAssignment> read(
            DefinitionElement step, String element, TableDefinition table, VariableScope scope) {
        List<ColumnAssignment> assignments = new ArrayList<>();
        step.getChildrenByKey(element, "name").forEach((name, child) -> {
            ColumnDefinition column = table.columns().get(name);
            if (column == null) {
                child.report("records/%s.xml has no field \"%s\"%s"
                        .formatted(
                                table.name(),
                                name,
                                NameSuggester.suggest(name, table.columns().keySet())));
            } else {
                assignments.add(read(child, column, step, scope));
            }
        });
        return assignments;
    }

    private static ColumnAssignment read(
            DefinitionElement child, ColumnDefinition column, DefinitionElement step, VariableScope scope) {
        String from = child.getAttribute("from");
        boolean stored = child.getName().equals("set");
        if (from == null) {
            ParameterType type = column.type().getParameterType();
            if (stored && child.getAttribute("value") == null && column.needsValue()) {
                child.report("\"" + column.name() + "\" is required; specify from or value");
            }
            return new ColumnAssignment(
                    column, null, child.parseAttribute("value", type.getDescription(), type::toJava));
        }
        if (child.getAttribute("value") != null) {
            child.report("specify from or value, not both");
        }
        scope.referenceSingleValue(from, child);
        return fromValue(from, column, stored && column.needsValue(), step, scope);
    }

    @CanIgnoreReturnValue
    static ColumnAssignment fromValue(
            String name, ColumnDefinition column, boolean valueRequired, DefinitionElement step, VariableScope scope) {
        FieldDefinitionBuilder field = scope.findField(name);
        if (field != null) {
            boolean conditional = step.getAttribute("if") != null || step.getAttribute("unless") != null;
            boolean keepsFile = column.isFile() && step.getName().equals("update");
            field.bindToColumn(column, valueRequired && !keepsFile && !conditional && scope.declaresField(name));
        }
        return new ColumnAssignment(column, name, null);
    }

    /** Whether no file was uploaded for a file column. A browser cannot resubmit the current one. */
    boolean isOmittedFile(FormValues item) {
        return column.isFile() && from != null && item.get(from) == null;
    }

    String getQuotedName() {
        return TableDefinition.quoteIdentifier(column.name());
    }

    /** Returns the input name to which an error about the value is attached. */
    String getInputName(FormValues item) {
        return from == null ? "" : item.getInputName(from);
    }

    /** Returns null, which matches no row, for a string not of the column's type. MySQL would coerce it to 0. */
    @Nullable
    Object getComparisonValue(FormValues item) {
        try {
            return convertValue(item);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    /** The value to store. */
    @Nullable
    Object getStoredValue(FormValues item) {
        try {
            Object value = convertValue(item);
            if (value == null && column.needsValue()) {
                throw new FormRejectedException(
                        HttpStatus.UNPROCESSABLE_CONTENT, FieldError.ofBuiltIn(getInputName(item), "required"));
            }
            return value == null && column.required() ? column.defaultValue() : value;
        } catch (IllegalArgumentException e) {
            throw new FormRejectedException(
                    HttpStatus.UNPROCESSABLE_CONTENT, FieldError.ofBuiltIn(getInputName(item), "invalid"));
        }
    }

    private @Nullable Object convertValue(FormValues item) {
        Object value = from == null ? constant : item.get(from);
        if (value != null && column.type().isTextual()) {
            return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
        }
        return value instanceof String text ? column.type().getParameterType().toJava(text) : value;
    }
}
