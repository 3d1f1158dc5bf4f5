package dev.platen.site.pages;

import dev.platen.site.definition.DefinitionElement;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.regex.Pattern;
import net.sf.saxon.s9api.XdmAtomicValue;
import org.springframework.util.Assert;

/** The data type of a parameter. */
public enum ParameterType {
    STRING("text"),
    INTEGER("a whole number"),
    DECIMAL("a number such as 12.5"),
    BOOLEAN("true or false"),
    DATE("a date such as 2030-12-31");

    private static final Pattern DECIMAL_DIGITS = Pattern.compile("[-+]?(\\d{1,30}(\\.\\d{0,30})?|\\.\\d{1,30})");

    private final String description;

    ParameterType(String description) {
        this.description = description;
    }

    public String getDescription() {
        return description;
    }

    /** Throws {@link IllegalArgumentException} with the expected format if {@code text} is invalid. */
    public XdmAtomicValue parse(String text) {
        try {
            return switch (this) {
                case STRING -> new XdmAtomicValue(text);
                case INTEGER -> new XdmAtomicValue(Long.parseLong(text.strip()));
                case DECIMAL -> new XdmAtomicValue(parseDecimal(text.strip()));
                case BOOLEAN -> new XdmAtomicValue(DefinitionElement.parseBoolean(text.strip()));
                case DATE -> new XdmAtomicValue(parseDate(text.strip()));
            };
        } catch (IllegalArgumentException | DateTimeParseException e) {
            throw new IllegalArgumentException("must be " + description, e);
        }
    }

    /** Converts {@code text} to the Java value that JDBC binds. Throws as {@link #parse} does. */
    public Object toJava(String text) {
        String canonical = parse(text).getStringValue();
        return switch (this) {
            case STRING -> canonical;
            case INTEGER -> Long.valueOf(canonical);
            case DECIMAL -> new BigDecimal(canonical);
            case BOOLEAN -> Boolean.valueOf(canonical);
            case DATE -> LocalDate.parse(canonical);
        };
    }

    /** Returns the number that {@code min} and {@code max} constrain: the length of a string, otherwise the value. */
    BigDecimal getMagnitude(XdmAtomicValue value) {
        String text = value.getStringValue();
        return switch (this) {
            case STRING -> BigDecimal.valueOf(text.codePointCount(0, text.length()));
            case INTEGER, DECIMAL -> new BigDecimal(text);
            case BOOLEAN -> BigDecimal.ZERO;
            case DATE -> BigDecimal.valueOf(LocalDate.parse(text).toEpochDay());
        };
    }

    private static BigDecimal parseDecimal(String text) {
        // Exponents are rejected, since one could expand to a billion digits.
        Assert.isTrue(DECIMAL_DIGITS.matcher(text).matches(), "not in fixed-point notation");
        return new BigDecimal(text);
    }

    private static LocalDate parseDate(String text) {
        Assert.isTrue(text.length() == "2030-12-31".length(), "not a year of four digits");
        return LocalDate.parse(text);
    }
}
