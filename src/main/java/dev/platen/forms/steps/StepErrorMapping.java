package dev.platen.forms.steps;

import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.NameSuggester;
import dev.platen.forms.input.FieldError;
import dev.platen.forms.input.FormValues;
import dev.platen.forms.input.VariableScope;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.i18n.MessageCatalog;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.util.PropertyPlaceholderHelper;

/** The optional {@code field}, {@code message} and {@code status} attributes, which define a step's rejection. */
record StepErrorMapping(
        @Nullable String field,
        @Nullable String message,
        @Nullable Integer status) {

    private static final PropertyPlaceholderHelper COLUMNS = new PropertyPlaceholderHelper("{", "}");

    static StepErrorMapping read(DefinitionElement step, VariableScope scope, MessageCatalog messages) {
        String field = step.getAttribute("field");
        if (field != null && !scope.hasInput(field.replaceFirst("\\[.*", ""))) {
            step.report("field=\"" + field + "\" names no field here"
                    + NameSuggester.suggest(field, scope.getVisibleNames()));
        }
        FieldError.validateMessageKey(step, messages);
        return new StepErrorMapping(field, step.getAttribute("message"), step.getInteger("status", 400, 499));
    }

    /**
     * Creates the error for {@code item}. The columns of {@code row} fill the placeholders of the message and field.
     */
    FieldError createFieldError(FormValues item, String builtInName, Map<String, @Nullable Object> row) {
        Map<String, Object> columns = new HashMap<>();
        row.forEach((label, value) -> columns.put(label.toLowerCase(Locale.ROOT), requireNonNullElse(value, "")));
        return new FieldError(
                        resolveInputName(item, columns),
                        FieldError.ofBuiltIn("", builtInName).key(),
                        columns)
                .withMessageKey(message);
    }

    private String resolveInputName(FormValues item, Map<String, Object> columns) {
        if (field == null) {
            return item.getPath();
        }
        int bracket = field.contains("[") ? field.indexOf('[') : field.length();
        return item.getInputName(field.substring(0, bracket))
                + COLUMNS.replacePlaceholders(
                        field.substring(bracket),
                        label -> String.valueOf(columns.get(label)).replaceAll("\\D", ""));
    }

    FormRejectedException createException(List<FieldError> errors) {
        return new FormRejectedException(requireNonNullElse(status, FormRejectedException.DEFAULT_STATUS), errors);
    }

    FormRejectedException createException(FormValues item, String builtInName, HttpStatus defaultStatus) {
        return new FormRejectedException(
                requireNonNullElse(status, defaultStatus.value()),
                List.of(createFieldError(item, builtInName, Map.of())));
    }
}
