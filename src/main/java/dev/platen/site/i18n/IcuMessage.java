package dev.platen.site.i18n;

import com.ibm.icu.text.MessageFormat;
import com.ibm.icu.text.MessagePattern;
import com.ibm.icu.util.ULocale;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A parsed and validated ICU message in one language.
 *
 * @param language the language of its file, which determines the plural rules
 * @param constant the formatted text, or null if the message takes arguments
 * @param argumentTypes the arguments that must be a number or a date, by name
 */
public record IcuMessage(
        String language, String pattern, @Nullable String constant, Map<String, ArgumentType> argumentTypes) {

    /** The type to which an argument is converted before formatting. */
    public enum ArgumentType {
        NUMBER,
        DATE
    }

    /** Matches the apostrophe in <code>d'{0}</code>, which ICU would parse as a quote that escapes the braces. */
    private static final Pattern ELISION = Pattern.compile("(?<=\\p{L})'(?=[{#])");

    private static final Pattern LINE_BREAK = Pattern.compile("[ \\t]*\\n\\s*");

    /** Throws {@link IllegalArgumentException} with ICU's reason if {@code text} is not a valid message. */
    public static IcuMessage parse(String text, String language) {
        String pattern =
                ELISION.matcher(LINE_BREAK.matcher(text).replaceAll(" ")).replaceAll("''");
        if (pattern.indexOf('{') < 0 && pattern.indexOf('\'') < 0) {
            return new IcuMessage(language, pattern, pattern, Map.of());
        }
        MessageFormat format = new MessageFormat(pattern, ULocale.forLanguageTag(language));
        String constant = format.getArgumentNames().isEmpty() ? format.format(Map.of()) : null;
        return new IcuMessage(language, pattern, constant, findArgumentTypes(new MessagePattern(pattern)));
    }

    private static Map<String, ArgumentType> findArgumentTypes(MessagePattern parsed) {
        Map<String, ArgumentType> typesByName = new HashMap<>();
        for (int i = 0; i < parsed.countParts(); i++) {
            MessagePattern.ArgType type = parsed.getPart(i).getArgType();
            boolean isArgumentStart = parsed.getPart(i).getType() == MessagePattern.Part.Type.ARG_START;
            if (isArgumentStart && type != MessagePattern.ArgType.NONE && type != MessagePattern.ArgType.SELECT) {
                boolean isDate = type == MessagePattern.ArgType.SIMPLE
                        && parsed.getSubstring(parsed.getPart(i + 2)).matches("(?i)date|time");
                typesByName.put(
                        parsed.getSubstring(parsed.getPart(i + 1)), isDate ? ArgumentType.DATE : ArgumentType.NUMBER);
            }
        }
        return Map.copyOf(typesByName);
    }
}
