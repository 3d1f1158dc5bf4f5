package dev.platen.forms.input;

import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.i18n.MessageCatalog;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/**
 * A validation error, before localization.
 *
 * @param field the input name, such as {@code lines[2].price}; empty for a form-level error
 * @param key the message key
 */
public record FieldError(String field, String key, Map<String, ?> arguments) {

    /** The resource bundle of the built-in messages. */
    public static final String BUNDLE = "forms.messages";

    /** Reports a {@code message} attribute that is neither a site message key nor a built-in one. */
    public static void validateMessageKey(DefinitionElement element, MessageCatalog catalog) {
        String key = element.getAttribute("message");
        if (key != null && !ResourceBundle.getBundle(BUNDLE, Locale.ROOT).containsKey(key)) {
            catalog.requireKey(key, element::report);
        }
    }

    /** Creates an error with the built-in message {@code form.<name>} and its optional {@code argument}. */
    public static FieldError ofBuiltIn(String field, String name, @Nullable Object argument) {
        return new FieldError(field, "form." + name, argument == null ? Map.of() : Map.of("0", argument));
    }

    public static FieldError ofBuiltIn(String field, String name) {
        return ofBuiltIn(field, name, null);
    }

    /** Returns this error with the site's {@code messageKey}, or unchanged if that is null. */
    public FieldError withMessageKey(@Nullable String messageKey) {
        return messageKey == null ? this : new FieldError(field, messageKey, arguments);
    }
}
