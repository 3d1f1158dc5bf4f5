package dev.platen.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.platen.render.RenderedPage;
import java.util.Set;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.util.HtmlUtils;

/** Wraps a styled document's text result in the XHTML document that Chromium's XSLT creates for it. */
final class TextResultWrapper {

    private static final String DESTINATION_HEADER = "Sec-Fetch-Dest";
    private static final Set<String> DOCUMENT_DESTINATIONS = Set.of("document", "frame", "iframe");
    private static final String DOCUMENT =
            "<html xmlns=\"http://www.w3.org/1999/xhtml\"><head><title></title></head><body><pre>%s</pre></body></html>";

    private TextResultWrapper() {}

    /** Returns {@code page} itself unless it is plain text that a browser will display as a document. */
    static RenderedPage wrapForNavigation(RenderedPage page, PageExchange exchange) {
        if (!page.getMediaType().startsWith(MediaType.TEXT_PLAIN_VALUE)) {
            return page;
        }
        exchange.getResponse().addHeader(HttpHeaders.VARY, DESTINATION_HEADER);
        if (!DOCUMENT_DESTINATIONS.contains(exchange.getHeader(DESTINATION_HEADER))) {
            return page;
        }
        MediaType mediaType = MediaType.parseMediaType(page.getMediaType());
        String text = new String(page.getBody(), requireNonNullElse(mediaType.getCharset(), UTF_8));
        // Chromium removes one final line feed from a result.
        text = text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
        return page.withBody(
                "application/xhtml+xml;charset=UTF-8",
                DOCUMENT.formatted(HtmlUtils.htmlEscape(text, UTF_8.name())).getBytes(UTF_8));
    }
}
