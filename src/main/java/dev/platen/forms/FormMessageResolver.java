package dev.platen.forms;

import dev.platen.forms.input.FieldError;
import dev.platen.site.PageRequest;
import dev.platen.site.i18n.IcuMessage;
import dev.platen.site.i18n.MessageFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;

/**
 * Localizes field errors for one request. The site's message takes precedence, unless only the built-in message exists
 * in the request's language.
 */
final class FormMessageResolver {

    private static final ResourceBundle.Control NO_FALLBACK_CONTROL =
            ResourceBundle.Control.getNoFallbackControl(ResourceBundle.Control.FORMAT_PROPERTIES);

    private final Map<String, IcuMessage> siteMessages;
    private final Locale locale;
    private final MessageFormatter formatter = new MessageFormatter();

    FormMessageResolver(PageRequest request) {
        this.siteMessages = request.generation()
                .messages()
                .getMessages(request.localizedPath().language());
        this.locale = Locale.forLanguageTag(request.localizedPath().language());
    }

    String formatMessage(FieldError error) {
        ResourceBundle builtIn = ResourceBundle.getBundle(FieldError.BUNDLE, locale, NO_FALLBACK_CONTROL);
        Locale builtInLocale = builtIn.getLocale().equals(Locale.ROOT) ? Locale.ENGLISH : builtIn.getLocale();
        IcuMessage siteMessage = siteMessages.get(error.key());
        boolean onlyBuiltInMatchesLanguage = siteMessage != null
                && !isRequestLanguage(Locale.forLanguageTag(siteMessage.language()))
                && isRequestLanguage(builtInLocale)
                && builtIn.containsKey(error.key());
        IcuMessage message = siteMessage == null || onlyBuiltInMatchesLanguage
                ? IcuMessage.parse(
                        builtIn.getString(error.key()),
                        (isRequestLanguage(builtInLocale) ? locale : builtInLocale).toLanguageTag())
                : siteMessage;
        return formatter.formatMessage(message, error.arguments());
    }

    private boolean isRequestLanguage(Locale other) {
        return other.getLanguage().equals(locale.getLanguage());
    }
}
