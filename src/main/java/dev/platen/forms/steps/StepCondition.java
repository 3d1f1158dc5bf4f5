package dev.platen.forms.steps;

import dev.platen.forms.input.FormValues;
import dev.platen.forms.input.VariableScope;
import dev.platen.site.definition.DefinitionElement;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An {@code if} or {@code unless} condition: {@code name}, or {@code name = one two}.
 *
 * @param choices the matching values; if empty, any non-empty string matches, and any other value except false and
 *     0
 */
record StepCondition(String name, List<String> choices) implements Predicate<FormValues> {

    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?(E[+-]?\\d{1,3})?");

    /** Combines the {@code if} and {@code unless} attributes of {@code step}. */
    static Predicate<FormValues> of(DefinitionElement step, VariableScope scope) {
        StepCondition ifCondition = read(step, "if", scope);
        StepCondition unlessCondition = read(step, "unless", scope);
        return values -> (ifCondition == null || ifCondition.test(values))
                && (unlessCondition == null || !unlessCondition.test(values));
    }

    private static @Nullable StepCondition read(DefinitionElement step, String attribute, VariableScope scope) {
        String text = step.getAttribute(attribute);
        if (text == null) {
            return null;
        }
        if (!text.matches("[\\w.-]+\\s*(=\\s*[^\\s='\"][^='\"]*)?")) {
            step.report(attribute + "=\"" + text + "\" must be a name, or a name and its values as in kind = a b");
            return null;
        }
        List<String> tokens = List.of(text.split("[\\s,=]+"));
        scope.referenceValue(tokens.get(0), step);
        return new StepCondition(tokens.get(0), tokens.subList(1, tokens.size()));
    }

    @Override
    public boolean test(FormValues values) {
        Object value = values.get(name);
        return value instanceof List<?> list ? list.stream().anyMatch(this::matchesValue) : matchesValue(value);
    }

    private boolean matchesValue(@Nullable Object value) {
        if (value == null) {
            return false;
        }
        if (value instanceof String text) {
            return choices.isEmpty() ? !text.isEmpty() : choices.contains(text);
        }
        String canonical = canonicalize(value.toString());
        return choices.isEmpty()
                ? !canonical.equals("0")
                : choices.stream().map(StepCondition::canonicalize).anyMatch(canonical::equals);
    }

    /** Returns a canonical form: MySQL returns 1 or 0 where H2 returns a boolean, and a column pads its decimals. */
    private static String canonicalize(String text) {
        if (NUMBER.matcher(text).matches()) {
            return new BigDecimal(text).stripTrailingZeros().toPlainString();
        }
        return text.equals("true") ? "1" : text.equals("false") ? "0" : text;
    }
}
