package dev.platen.site.pages;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.xml.saxon.XmlSyntax;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.sf.saxon.s9api.XdmAtomicValue;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * A page parameter, whose value comes from the route or the query.
 *
 * @param values the allowed values; empty to allow any
 * @param binding how the request supplies the value
 */
public record ParameterDefinition(
        String name,
        ParameterType type,
        boolean required,
        @Nullable XdmAtomicValue defaultValue,
        @Nullable Bound min,
        @Nullable Bound max,
        @Nullable Pattern pattern,
        List<String> values,
        Binding binding) {

    public enum Binding {
        /** The first value in the request. */
        SINGLE,
        /** All values in the request, as a sequence. */
        MULTIPLE,
        /** No value from the request: the parameter always has its {@code defaultValue}. */
        CONSTANT
    }

    private static final int MAX_VALUE_COUNT = 200;

    /** The global parameters that Platen itself supplies. */
    public static final Set<String> RESERVED = Set.of("lang", "path", "today", "site", "navigation", "user", "forms");

    /** The reserved prefix of the names of session state values. */
    public static final String STATE_PREFIX = "state.";

    /** A {@code min} or {@code max}: its source text, and the magnitude that is compared. */
    public record Bound(String text, BigDecimal magnitude) {}

    /** A constraint that a value of the correct type can violate. */
    public enum Violation {
        BELOW_MIN,
        ABOVE_MAX,
        PATTERN,
        NOT_LISTED
    }

    /** Reports a name that cannot become a stylesheet's global parameter. */
    public static void validateName(String name, DefinitionElement element) {
        if (RESERVED.contains(name) || name.startsWith(STATE_PREFIX)) {
            element.report("the name \"" + name + "\" is reserved: Platen supplies $" + name + " itself");
        } else if (!XmlSyntax.isNcName(name)) {
            element.report(
                    "\"" + name + "\" cannot name a parameter; use letters, digits, - and _, starting with a letter");
        }
    }

    static ParameterDefinition read(DefinitionElement param) {
        String name = requireNonNull(param.getAttribute("name"));
        String constant = param.getNode().attribute("value");
        if (constant == null || !name.equals("lang")) {
            validateName(name, param);
        }
        ParameterDefinition definition =
                read(name, requireNonNullElse(param.getEnum("type", ParameterType.class), ParameterType.STRING), param);
        boolean multiple = param.getBoolean("multiple", false);
        if (constant == null) {
            return multiple ? definition.withBinding(Binding.MULTIPLE, definition.defaultValue) : definition;
        }
        if (multiple || definition.required || definition.defaultValue != null) {
            param.report("value makes the parameter a constant, so it takes no required, default or multiple");
        }
        try {
            return definition.withBinding(Binding.CONSTANT, definition.parseText(constant));
        } catch (IllegalArgumentException e) {
            param.report("the value " + e.getMessage());
            return definition;
        }
    }

    private ParameterDefinition withBinding(Binding newBinding, @Nullable XdmAtomicValue newDefault) {
        return new ParameterDefinition(name, type, required, newDefault, min, max, pattern, values, newBinding);
    }

    /** Reads the constraints of a {@code <param>}, or of another element with the same attributes. */
    public static ParameterDefinition read(String name, ParameterType type, DefinitionElement param) {
        Bound min = readBound(param, "min", type);
        Bound max = readBound(param, "max", type);
        if (min != null && max != null && min.magnitude().compareTo(max.magnitude()) > 0) {
            param.report("min is greater than max");
        }
        Pattern pattern = param.parseAttribute("pattern", "a regular expression", Pattern::compile);
        ParameterDefinition constraints = new ParameterDefinition(
                name, type, false, null, min, max, pattern, param.getTokens("values"), Binding.SINGLE);
        XdmAtomicValue defaultValue = null;
        try {
            defaultValue = constraints.parseValue(param.getNode().attribute("default"));
        } catch (IllegalArgumentException e) {
            param.report("the default " + e.getMessage());
        }
        return new ParameterDefinition(
                name,
                type,
                param.getBoolean("required", false),
                defaultValue,
                min,
                max,
                pattern,
                constraints.values(),
                Binding.SINGLE);
    }

    private static @Nullable Bound readBound(DefinitionElement param, String name, ParameterType type) {
        ParameterType boundType = type == ParameterType.STRING ? ParameterType.INTEGER : type;
        return param.parseAttribute(
                name,
                boundType.getDescription(),
                text -> new Bound(text, boundType.getMagnitude(boundType.parse(text))));
    }

    /**
     * Parses {@code text}, or returns the default, which may be null, if it is absent. An empty form field counts as
     * absent.
     *
     * @throws IllegalArgumentException with the violated constraint; the message never contains {@code text}
     */
    @Nullable
    XdmAtomicValue parseValue(@Nullable String text) {
        if (text == null || isEmpty(text)) {
            Assert.isTrue(!required || defaultValue != null, "is required");
            return defaultValue;
        }
        return parseText(text);
    }

    /** Parses the non-empty {@code texts}. If there are none, the result is the default or empty. */
    List<XdmAtomicValue> parseValues(List<String> texts) {
        Assert.isTrue(texts.size() <= MAX_VALUE_COUNT, "must have at most " + MAX_VALUE_COUNT + " values");
        List<XdmAtomicValue> parsedValues = texts.stream()
                .filter(text -> !isEmpty(text))
                .map(this::parseText)
                .toList();
        return parsedValues.isEmpty() ? Stream.ofNullable(parseValue(null)).toList() : parsedValues;
    }

    private boolean isEmpty(String text) {
        return type == ParameterType.STRING ? text.isEmpty() : text.isBlank();
    }

    private XdmAtomicValue parseText(String text) {
        Assert.isTrue(LocalizedPath.isText(text), "must not hold control characters");
        XdmAtomicValue value = type.parse(text);
        Violation violation = findViolation(text, value);
        if (violation == null) {
            return value;
        }
        String unit = type == ParameterType.STRING ? " characters long" : "";
        throw new IllegalArgumentException(
                switch (violation) {
                    case BELOW_MIN -> "must be at least " + requireNonNull(min).text() + unit;
                    case ABOVE_MAX -> "must be at most " + requireNonNull(max).text() + unit;
                    case PATTERN -> "does not have the expected form";
                    case NOT_LISTED -> "must be one of " + String.join(", ", values);
                });
    }

    /**
     * Returns the first constraint that {@code text} or its parsed {@code value} violates, or null.
     *
     * @throws IllegalArgumentException if matching {@code text} against the pattern overflows the stack
     */
    public @Nullable Violation findViolation(String text, XdmAtomicValue value) {
        if (min != null && type.getMagnitude(value).compareTo(min.magnitude()) < 0) {
            return Violation.BELOW_MIN;
        }
        if (max != null && type.getMagnitude(value).compareTo(max.magnitude()) > 0) {
            return Violation.ABOVE_MAX;
        }
        if (pattern != null && !matches(pattern, text)) {
            return Violation.PATTERN;
        }
        boolean listed = values.isEmpty() || values.contains(text) || values.contains(value.getStringValue());
        return listed ? null : Violation.NOT_LISTED;
    }

    private static boolean matches(Pattern pattern, String text) {
        try {
            return pattern.matcher(text).matches();
        } catch (StackOverflowError e) {
            // The JDK recurses once for each repeat of a group.
            throw new IllegalArgumentException("is too long to be checked", e);
        }
    }
}
