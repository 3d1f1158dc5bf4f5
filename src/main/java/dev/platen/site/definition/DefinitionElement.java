package dev.platen.site.definition;

import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.NameSuggester;
import dev.platen.xml.saxon.SaxonDiagnostics;
import dev.platen.xml.saxon.XmlEngine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import net.sf.saxon.s9api.Axis;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XPathCompiler;
import net.sf.saxon.s9api.XPathExecutable;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmNodeKind;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/**
 * An element of a definition file. Its getters parse leniently. For an invalid value they report a diagnostic and
 * return as if the value were absent, so that one load finds all errors.
 */
public final class DefinitionElement {

    private final XdmNode element;
    private final String file;
    private final Collection<Diagnostic> diagnostics;

    DefinitionElement(XdmNode element, String file, Collection<Diagnostic> diagnostics) {
        this.element = element;
        this.file = file;
        this.diagnostics = diagnostics;
    }

    public String getName() {
        return element.getNodeName().getLocalName();
    }

    public String getFile() {
        return file;
    }

    public XdmNode getNode() {
        return element;
    }

    /** Creates a diagnostic at this element's location without reporting it. */
    public Diagnostic createDiagnostic(String message) {
        return SaxonDiagnostics.atNode(element, file, message);
    }

    public void report(String message) {
        diagnostics.add(createDiagnostic(message));
    }

    public List<DefinitionElement> getChildren() {
        List<DefinitionElement> children = new ArrayList<>();
        for (XdmNode child : element.children()) {
            if (child.getNodeKind() == XdmNodeKind.ELEMENT) {
                children.add(new DefinitionElement(child, file, diagnostics));
            }
        }
        return children;
    }

    public List<DefinitionElement> getChildren(String name) {
        return getChildren().stream()
                .filter(child -> child.getName().equals(name))
                .toList();
    }

    /** Returns the child named {@code name}, or null. Reports any duplicate. */
    public @Nullable DefinitionElement getChild(String name) {
        List<DefinitionElement> matches = getChildren(name);
        matches.stream()
                .skip(1)
                .forEach(duplicate -> duplicate.report("<" + getName() + "> takes only one <" + name + ">"));
        return matches.isEmpty() ? null : matches.get(0);
    }

    /**
     * Returns the children named {@code name} in document order, by their attribute {@code key}. Reports duplicate
     * keys.
     */
    public Map<String, DefinitionElement> getChildrenByKey(String name, String key) {
        Map<String, DefinitionElement> byKey = new LinkedHashMap<>();
        for (DefinitionElement child : getChildren(name)) {
            String value = child.getAttribute(key);
            DefinitionElement first = value == null ? null : byKey.putIfAbsent(value, child);
            if (first != null) {
                child.report("<%s> \"%s\" is already defined on line %d"
                        .formatted(name, value, first.element.getLineNumber()));
            }
        }
        return byKey;
    }

    public String getText() {
        return element.getStringValue().strip();
    }

    /**
     * Returns the stripped value, or null if it is absent or blank. Schema validation reports a missing required
     * attribute.
     */
    public @Nullable String getAttribute(String name) {
        String value = element.attribute(name);
        return value == null || value.isBlank() ? null : value.strip();
    }

    /** Splits the attribute {@code name} at whitespace and commas. */
    public List<String> getTokens(String name) {
        return List.of(StringUtils.tokenizeToStringArray(getAttribute(name), " \t\r\n,"));
    }

    /** Parses a list of paths relative to the site root. A space within a path is written as {@code %20}. */
    public List<String> getPaths(String name) {
        return getTokens(name).stream()
                .map(path -> normalizePath(path.replace("%20", " ")))
                .toList();
    }

    public @Nullable String getPath(String name) {
        String path = getAttribute(name);
        return path == null ? null : normalizePath(path);
    }

    public boolean getBoolean(String name, boolean defaultValue) {
        return requireNonNullElse(parseAttribute(name, "true or false", DefinitionElement::parseBoolean), defaultValue);
    }

    /** Parses true/false, yes/no, on/off or 1/0 in any case, or throws {@link IllegalArgumentException}. */
    public static boolean parseBoolean(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> throw new IllegalArgumentException("neither true nor false");
        };
    }

    public @Nullable Integer getInteger(String name, int min, int max) {
        return parseAttribute(name, "a whole number from " + min + " to " + max, text -> {
            int value = Integer.parseInt(text);
            Assert.isTrue(value >= min && value <= max, "out of range");
            return value;
        });
    }

    /** Rejects a nonzero number without a unit, since it could mean seconds or milliseconds. */
    public @Nullable Duration getDuration(String name) {
        return parseAttribute(name, "a duration with its unit, such as 30s, 5m, 2h or 1d", text -> {
            Duration value = DurationStyle.detectAndParse(text.replace(" ", ""));
            Assert.isTrue(
                    value.isZero() || !(value.isNegative() || text.matches("\\+?\\d+")), "negative or without a unit");
            return value;
        });
    }

    /** Parses a constant of {@code type}, ignoring case and reading hyphens as underscores. */
    public <E extends Enum<E>> @Nullable E getEnum(String name, Class<E> type) {
        String value = getAttribute(name);
        if (value == null) {
            return null;
        }
        List<String> names = Stream.of(type.getEnumConstants())
                .map(constant -> constant.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .toList();
        return parseAttribute(
                name,
                "one of " + String.join(", ", names) + NameSuggester.suggest(value, names),
                text -> Enum.valueOf(type, text.toUpperCase(Locale.ROOT).replace('-', '_')));
    }

    /**
     * Parses the attribute {@code name}. If {@code parser} throws {@link IllegalArgumentException}, reports that the
     * value must be {@code expected} and returns null.
     */
    public <T> @Nullable T parseAttribute(String name, String expected, Function<String, T> parser) {
        String value = getAttribute(name);
        if (value == null) {
            return null;
        }
        try {
            return parser.apply(value);
        } catch (IllegalArgumentException e) {
            report(name + "=\"" + value + "\" must be " + expected);
            return null;
        }
    }

    /** Compiles the XPath in the attribute {@code name}, with this element's namespace prefixes in scope. */
    public @Nullable XPathExecutable compileXPath(String name, XmlEngine engine) {
        String expression = getAttribute(name);
        if (expression == null) {
            return null;
        }
        XPathCompiler compiler = engine.getProcessor().newXPathCompiler();
        element.axisIterator(Axis.NAMESPACE).forEachRemaining(namespace -> {
            // The default namespace has no name, and does not apply to names in XPath.
            if (namespace.getNodeName() != null) {
                compiler.declareNamespace(namespace.getNodeName().getLocalName(), namespace.getStringValue());
            }
        });
        try {
            return compiler.compile(expression);
        } catch (SaxonApiException e) {
            report(name + " is not valid XPath: " + e.getMessage());
            return null;
        }
    }

    private static String normalizePath(String path) {
        return StringUtils.trimLeadingCharacter(StringUtils.cleanPath(path), '/');
    }
}
