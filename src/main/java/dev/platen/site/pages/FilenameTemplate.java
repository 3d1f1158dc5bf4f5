package dev.platen.site.pages;

import dev.platen.site.definition.PlaceholderTemplate;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The name of a download, with <code>{name}</code> placeholders for parameter values. */
public record FilenameTemplate(PlaceholderTemplate template) {

    private static final int MAX_VALUE_LENGTH = 100;

    /** Excludes path separators, quotes, control characters and bidirectional overrides. */
    private static final Pattern UNSAFE_CHARACTER = Pattern.compile("[^\\p{L}\\p{M}\\p{N} ._-]");

    public FilenameTemplate(String text) {
        this(new PlaceholderTemplate(text));
    }

    public List<String> getNames() {
        return template.getNames();
    }

    /** Truncates each value, and replaces its unsafe characters with underscores. */
    public String expand(UnaryOperator<String> values) {
        return template.expand(name -> {
            String value = values.apply(name);
            return UNSAFE_CHARACTER
                    .matcher(value.substring(0, Math.min(value.length(), MAX_VALUE_LENGTH)))
                    .replaceAll("_");
        });
    }
}
