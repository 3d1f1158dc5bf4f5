package dev.platen.sources.loader;

import static java.util.Objects.requireNonNullElse;

import dev.platen.site.definition.DefinitionElement;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.PropertyResolver;

/** Expands <code>${NAME}</code> and <code>${NAME:default}</code> for one source or route, and records unset variables. */
public final class EnvironmentPlaceholderResolver {

    private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^{}:]*)(?::([^{}]*))?}");

    private final PropertyResolver variables;
    private final boolean commandMode;
    private final Set<String> missing = new TreeSet<>();

    /** In {@code commandMode}, an unset variable is not reported. */
    public EnvironmentPlaceholderResolver(PropertyResolver variables, boolean commandMode) {
        this.variables = variables;
        this.commandMode = commandMode;
    }

    /** Returns the expanded value, which must be treated as a secret; null if it is absent or a variable is unset. */
    public @Nullable String expand(DefinitionElement element, String attribute) {
        String text = element.getAttribute(attribute);
        if (text == null) {
            return null;
        }
        Set<String> unset = new TreeSet<>();
        String expanded = VARIABLE.matcher(text).replaceAll(variable -> {
            String name = variable.group(1).strip();
            String value = variables.getProperty(name);
            if (value == null && variable.group(2) == null) {
                unset.add(name);
                return "";
            }
            return Matcher.quoteReplacement(
                    requireNonNullElse(value, variable.group(2)).strip());
        });
        missing.addAll(unset);
        if (!commandMode) {
            unset.forEach(name -> element.report(
                    "${%1$s} is not set; set it in the environment, or give a default as in ${%1$s:value}"
                            .formatted(name)));
        }
        return unset.isEmpty() ? expanded : null;
    }

    static String stripPlaceholders(String text) {
        return VARIABLE.matcher(text).replaceAll("");
    }

    Set<String> getMissingNames() {
        return missing;
    }
}
