package dev.platen.forms.input;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.uploads.UploadedFile;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Validates form data against its fields. Collects all errors; the converted values are usable only without any. */
public final class FormValidator {

    /** A file that has yet to be validated against the schemas of the field at {@code schemaLocation}. */
    public record SchemaCheck(
            UploadedFile file,
            Diagnostic schemaLocation,
            String inputName,
            @Nullable String messageKey) {}

    private final String language;
    private final FormValues values;
    private final List<FieldError> errors = new ArrayList<>();
    private final List<SchemaCheck> schemaChecks = new ArrayList<>();

    /**
     * Validates the entire {@code form}.
     *
     * @param providedValues looks up the variables that are not form fields
     */
    public FormValidator(RawFormData form, String language, Function<String, @Nullable Object> providedValues) {
        this.language = language;
        this.values = new FormValues(form, providedValues);
        validateGroup(form, values);
    }

    public FormValues getValues() {
        return values;
    }

    public List<FieldError> getErrors() {
        return errors;
    }

    /** These are left to the caller, because they are too slow to repeat when a transaction is retried. */
    public List<SchemaCheck> getSchemaChecks() {
        return schemaChecks;
    }

    private void validateGroup(RawFormData formData, FormValues target) {
        for (FieldDefinition field : formData.getGroup().fields().values()) {
            validateField(field, formData, target);
        }
        for (FieldGroup repeat : formData.getGroup().repeats()) {
            validateRepeat(repeat, formData, target);
        }
    }

    private void validateField(FieldDefinition field, RawFormData formData, FormValues target) {
        String path = formData.getInputName(field.name());
        List<String> texts = field.normalizeTexts(formData.getTexts(field)).toList();
        try {
            Object value = field.multiple()
                    ? convertMultipleValues(field, texts, formData, target)
                    : convertSingleValue(field, texts, formData);
            target.put(field.name(), value);
            if (field.required() && (value == null || value.equals(false) || value.equals(List.of()))) {
                errors.add(FieldError.ofBuiltIn(path, "required"));
            } else if (field.sameAs() != null && !matchesField(field.sameAs(), texts, formData)) {
                throw new InvalidValueException("mismatch");
            }
        } catch (InvalidValueException invalid) {
            errors.add(invalid.toFieldError(path).withMessageKey(field.message()));
        }
    }

    private static boolean matchesField(String name, List<String> texts, RawFormData formData) {
        FieldDefinition original =
                Objects.requireNonNull(formData.getGroup().fields().get(name));
        return original.normalizeTexts(formData.getTexts(original)).toList().equals(texts);
    }

    private @Nullable Object convertSingleValue(FieldDefinition field, List<String> texts, RawFormData formData)
            throws InvalidValueException {
        if (texts.isEmpty()) {
            return field.getDefaultValue();
        }
        Object value = convertValue(field, texts.get(texts.size() - 1), formData);
        // A hidden "false" input often precedes a checkbox of the same name.
        if (texts.size() > 1 && !(value instanceof Boolean)) {
            throw new InvalidValueException("one");
        }
        return value;
    }

    private Object convertValue(FieldDefinition field, String text, RawFormData formData) throws InvalidValueException {
        FileConstraints constraints = field.file();
        if (constraints == null) {
            return field.convertValue(text, language);
        }
        UploadedFile file = formData.findFile(text);
        if (file == null) {
            throw new InvalidValueException("file-missing");
        }
        constraints.validateFile(file);
        if (constraints.schemaLocation() != null) {
            schemaChecks.add(new SchemaCheck(
                    file, constraints.schemaLocation(), formData.getInputName(field.name()), field.message()));
        }
        return file;
    }

    private List<Object> convertMultipleValues(
            FieldDefinition field, List<String> texts, RawFormData formData, FormValues target)
            throws InvalidValueException {
        Set<Object> distinct = new LinkedHashSet<>();
        for (String text : texts) {
            distinct.add(convertValue(field, text, formData));
        }
        for (Object value : distinct) {
            target.addItem(field.name(), formData, formData.getInputName(field.name()))
                    .put(field.name(), value);
        }
        return List.copyOf(distinct);
    }

    private void validateRepeat(FieldGroup repeat, RawFormData formData, FormValues target) {
        List<Map.Entry<Long, RawFormData>> nonBlankItems = formData.getItems(repeat).entrySet().stream()
                .filter(item -> !item.getValue().isBlank())
                .toList();
        String path = formData.getInputName(repeat.name());
        if (nonBlankItems.size() > repeat.max()) {
            errors.add(FieldError.ofBuiltIn(path, "too-many", repeat.max()).withMessageKey(repeat.message()));
            return;
        }
        if (nonBlankItems.size() < repeat.min()) {
            errors.add(FieldError.ofBuiltIn(path, "too-few", repeat.min()).withMessageKey(repeat.message()));
        }
        target.put(repeat.name(), (long) nonBlankItems.size());
        for (Map.Entry<Long, RawFormData> item : nonBlankItems) {
            FormValues values = target.addItem(
                    repeat.name(), item.getValue(), item.getValue().getPath());
            values.put(FormValues.INDEX, item.getKey());
            validateGroup(item.getValue(), values);
        }
    }
}
