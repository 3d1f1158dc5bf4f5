package dev.platen.site.i18n;

import com.ibm.icu.text.MessageFormat;
import com.ibm.icu.util.ULocale;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Formats messages, caching ICU's formatters, which are expensive to create. Not thread-safe. */
public final class MessageFormatter {

    private final Map<IcuMessage, MessageFormat> formats = new HashMap<>();

    /**
     * Formats {@code message}, converting text arguments where it requires a number or a date.
     *
     * @param arguments by name, or by index from {@code "0"}; each a {@link Number} or text
     * @throws IllegalArgumentException if an argument cannot be converted to the required type
     */
    public String formatMessage(IcuMessage message, Map<String, ?> arguments) {
        if (message.constant() != null) {
            return message.constant();
        }
        Map<String, Object> converted = new HashMap<>(arguments);
        message.argumentTypes()
                .forEach((name, type) ->
                        converted.computeIfPresent(name, (key, value) -> convertArgument(name, value, type)));
        return formats.computeIfAbsent(message, MessageFormatter::createFormat).format(converted);
    }

    private static MessageFormat createFormat(IcuMessage message) {
        return new MessageFormat(message.pattern(), ULocale.forLanguageTag(message.language()));
    }

    private static Object convertArgument(String name, Object value, IcuMessage.ArgumentType type) {
        String text = value.toString().strip();
        try {
            return switch (type) {
                case NUMBER -> value instanceof Number ? value : new BigDecimal(text);
                // The value includes its offset, because formats nested in a plural cannot be assigned a time zone.
                case DATE -> parseLocalDateTime(text).atOffset(ZoneOffset.UTC);
            };
        } catch (NumberFormatException | DateTimeParseException e) {
            throw new IllegalArgumentException(
                    "{%s} must be a %s, not \"%s\"".formatted(name, type.name().toLowerCase(Locale.ROOT), text), e);
        }
    }

    /** Parses the date and time as written, ignoring any offset in {@code text} and the server's time zone. */
    private static LocalDateTime parseLocalDateTime(String text) {
        return text.contains("T")
                ? LocalDateTime.parse(text, DateTimeFormatter.ISO_DATE_TIME)
                : LocalDate.parse(text, DateTimeFormatter.ISO_DATE).atStartOfDay();
    }
}
