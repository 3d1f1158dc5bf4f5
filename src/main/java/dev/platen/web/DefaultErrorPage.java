package dev.platen.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.i18n.SupportedLanguages;
import dev.platen.validation.ValidationReport;
import dev.platen.validation.Violation;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.util.HtmlUtils;
import tools.jackson.databind.json.JsonMapper;

/** The built-in error page, used when the site has no page for the status. */
final class DefaultErrorPage {

    private static final String PAGE = """
            <!DOCTYPE html>
            <html lang="%1$s">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta name="color-scheme" content="light dark">
            <style>p { white-space: pre-line; overflow-wrap: anywhere }</style>
            <title>%2$s</title>
            <body style="font: 1.1rem/1.5 system-ui, sans-serif; max-width: 36rem; margin: 15vh auto; padding: 0 1rem">
            <h1>%2$s</h1>
            %3$s
            """;

    private static final SupportedLanguages LANGUAGES = new SupportedLanguages(List.of("en", "fr"));

    private static final ResourceBundle.Control NO_FALLBACK_CONTROL =
            ResourceBundle.Control.getNoFallbackControl(ResourceBundle.Control.FORMAT_PROPERTIES);

    private DefaultErrorPage() {}

    /** Sends this page or problem details, where no {@link PageExchange} exists. */
    static void sendError(HttpServletRequest request, HttpServletResponse response, int status, @Nullable String reason)
            throws IOException {
        response.setStatus(status);
        if (ProblemDetails.isPreferredBy(request)) {
            response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
            response.getOutputStream()
                    .write(JsonMapper.shared()
                            .writeValueAsBytes(ProblemDetails.createMembers(status, reason, Map.of())));
        } else {
            response.setContentType("text/html;charset=UTF-8");
            response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
            response.getOutputStream()
                    .write(renderHtml(request, null, status, reason).getBytes(UTF_8));
        }
    }

    /** Returns a reason with one line for each error. */
    static String formatReport(ValidationReport report) {
        return report.errors().stream().map(Violation::toString).collect(Collectors.joining("\n"));
    }

    /**
     * Renders the page in the language of {@code sitePath} if it has that translation, else in the browser's language.
     *
     * @param sitePath null if no site has parsed the request's path
     * @param reason the cause, in English
     */
    static String renderHtml(
            HttpServletRequest request, @Nullable LocalizedPath sitePath, int status, @Nullable String reason) {
        String language = LANGUAGES.negotiate((sitePath == null ? "" : sitePath.language() + ",")
                + requireNonNullElse(request.getHeader(HttpHeaders.ACCEPT_LANGUAGE), ""));
        ResourceBundle messages =
                ResourceBundle.getBundle("errors/messages", Locale.forLanguageTag(language), NO_FALLBACK_CONTROL);
        HttpStatus httpStatus = HttpStatus.resolve(status);
        String title = findMessage(messages, status, "title", httpStatus == null ? "" : httpStatus.getReasonPhrase());

        StringJoiner body = new StringJoiner("\n");
        body.add("<p>" + findMessage(messages, status, "text", "") + "</p>");
        if (reason != null && !reason.isEmpty()) {
            body.add("<p lang=\"en\">" + HtmlUtils.htmlEscape(reason, "UTF-8") + "</p>");
        }
        if (request.getMethod().equals("POST")) {
            body.add("<p>" + messages.getString("back") + "</p>");
        } else if (status >= HttpStatus.INTERNAL_SERVER_ERROR.value() || httpStatus == HttpStatus.TOO_MANY_REQUESTS) {
            body.add(formatLink("", messages.getString("retry")));
        }
        String homeUrl =
                sitePath == null ? request.getServletContext().getContextPath() + "/" : sitePath.createLink("/");
        body.add(formatLink(homeUrl, messages.getString("home")));
        return PAGE.formatted(language, (status + " " + title).strip(), body);
    }

    /** Returns the message for {@code status}, else the one for its class, else {@code defaultText}. */
    private static String findMessage(ResourceBundle messages, int status, String suffix, String defaultText) {
        return Stream.of(status + "." + suffix, status / 100 + "xx." + suffix)
                .filter(messages::containsKey)
                .map(messages::getString)
                .findFirst()
                .orElse(defaultText);
    }

    private static String formatLink(String url, String text) {
        return "<p><a href=\"%s\">%s</a></p>".formatted(HtmlUtils.htmlEscape(url, "UTF-8"), text);
    }
}
