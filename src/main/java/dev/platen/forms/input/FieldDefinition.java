package dev.platen.forms.input;

import static java.util.Objects.requireNonNull;

import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.pages.ParameterDefinition;
import dev.platen.site.pages.ParameterType;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One input field of a form.
 *
 * @param constraints the constraints that fields share with page parameters
 * @param secret whether it is a password, which is neither normalized nor redisplayed
 * @param length the maximum length of a string in UTF-16 units, as browsers and H2 count, or the precision of a
 *     decimal
 * @param scale the maximum number of fraction digits of a decimal
 * @param split the separator of multiple values within one input
 * @param sameAs the name of the field whose value it must equal
 * @param message the site's message key for a value that is present but invalid
 * @param file null unless the field is of type {@code file}
 */
public record FieldDefinition(
        ParameterDefinition constraints,
        boolean required,
        boolean secret,
        int length,
        int scale,
        boolean multiple,
        @Nullable Pattern split,
        @Nullable String sameAs,
        @Nullable String message,
        @Nullable FileConstraints file) {

    public String name() {
        return constraints.name();
    }

    public ParameterType type() {
        return constraints.type();
    }

    /** Splits and normalizes {@code inputs}, and omits empty values. */
    Stream<String> normalizeTexts(List<String> inputs) {
        if (secret) {
            return inputs.stream().filter(text -> !text.isEmpty());
        }
        Pattern separator = split;
        Stream<String> texts =
                separator == null ? inputs.stream() : inputs.stream().flatMap(separator::splitAsStream);
        return texts.map(FieldDefinition::normalizeText).filter(text -> !text.isEmpty());
    }

    private static String normalizeText(String text) {
        String lines =
                text.indexOf('\r') < 0 ? text : text.replace("\r\n", "\n").replace('\r', '\n');
        int start = 0;
        int end = lines.length();
        while (start < end && isSpace(lines.charAt(start))) {
            start++;
        }
        while (end > start && isSpace(lines.charAt(end - 1))) {
            end--;
        }
        return lines.substring(start, end);
    }

    /** Pasted text often ends in a no-break space, which {@link String#strip} does not remove. */
    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }

    /** The value for empty input. An unchecked checkbox submits nothing, so a boolean is false despite its default. */
    @Nullable
    Object getDefaultValue() {
        if (type() == ParameterType.BOOLEAN) {
            return false;
        }
        return constraints.defaultValue() == null
                ? null
                : type().toJava(constraints.defaultValue().getStringValue());
    }

    /** Validates one value and converts it to the type that JDBC binds. */
    Object convertValue(String text, String language) throws InvalidValueException {
        String canonical = switch (type()) {
            case STRING -> validateText(text);
            case INTEGER -> LenientNumberParser.parseInteger(text, language).toString();
            case DECIMAL ->
                validatePrecision(LenientNumberParser.parseDecimal(text, language))
                        .toPlainString();
            case DATE -> LenientDateParser.parse(text, language).toString();
            case BOOLEAN -> parseBoolean(text);
        };
        ParameterDefinition.Violation violation;
        try {
            violation = constraints.findViolation(canonical, type().parse(canonical));
        } catch (IllegalArgumentException e) {
            throw new InvalidValueException("invalid");
        }
        if (violation != null) {
            throw switch (violation) {
                case BELOW_MIN ->
                    createRangeException(requireNonNull(constraints.min()), "too-short", "too-small", "too-early");
                case ABOVE_MAX ->
                    createRangeException(requireNonNull(constraints.max()), "too-long", "too-large", "too-late");
                case PATTERN -> new InvalidValueException("pattern");
                case NOT_LISTED -> new InvalidValueException("choice");
            };
        }
        return type().toJava(canonical);
    }

    private String validateText(String text) throws InvalidValueException {
        // NFC shortens a string by a factor of at most 4, and can be slow on a long one.
        String composed =
                secret || text.length() > 4L * length ? text : Normalizer.normalize(text, Normalizer.Form.NFC);
        if (composed.length() > length) {
            throw new InvalidValueException("too-long", length);
        }
        // U+FFFD results from bytes that were not valid UTF-8.
        if (!LocalizedPath.isText(composed) || composed.indexOf('\uFFFD') >= 0) {
            throw new InvalidValueException("characters");
        }
        return composed;
    }

    /** Rejects excess digits, which the database would round silently. */
    private BigDecimal validatePrecision(BigDecimal number) throws InvalidValueException {
        BigDecimal stripped = number.stripTrailingZeros();
        if (stripped.scale() > scale) {
            throw new InvalidValueException("decimals", scale);
        }
        if (stripped.signum() != 0 && stripped.precision() - stripped.scale() > length - scale) {
            throw new InvalidValueException("digits", length - scale);
        }
        return stripped;
    }

    private static String parseBoolean(String text) throws InvalidValueException {
        try {
            return String.valueOf(DefinitionElement.parseBoolean(text));
        } catch (IllegalArgumentException e) {
            throw new InvalidValueException("choice");
        }
    }

    private InvalidValueException createRangeException(
            ParameterDefinition.Bound bound, String stringKey, String numberKey, String dateKey) {
        return switch (type()) {
            case STRING -> new InvalidValueException(stringKey, bound.magnitude());
            case DATE -> new InvalidValueException(dateKey, bound.text());
            default -> new InvalidValueException(numberKey, bound.magnitude());
        };
    }
}
