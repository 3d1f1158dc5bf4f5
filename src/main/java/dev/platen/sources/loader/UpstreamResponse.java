package dev.platen.sources.loader;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.NameValuePair;
import org.apache.hc.core5.http.message.BasicHeaderValueParser;
import org.apache.hc.core5.http.message.ParserCursor;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/**
 * A complete, decompressed HTTP response.
 *
 * @param url the request's URL after redirects
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy would double the memory.
record UpstreamResponse(URI url, int status, HttpHeaders headers, byte[] body) {

    private static final Duration MAX_RETRY_AFTER = Duration.ofHours(1);

    /** One link of RFC 8288: its target, then its parameters up to the next comma outside a quoted string. */
    private static final Pattern LINK = Pattern.compile("<([^<>]*+)>((?:[^,\"]++|\"(?:[^\"\\\\]++|\\\\.)*+\")*+)");

    /** In lower case and without parameters; empty if there is no Content-Type. */
    String getMediaType() {
        return getContentType().split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
    }

    /** Null if the Content-Type names no charset, or one that Java does not know, such as {@code utf8mb4}. */
    @Nullable
    Charset getHeaderCharset() {
        try {
            return Charset.forName(findParameter(getContentType(), "charset"));
        } catch (IllegalArgumentException absentOrUnknown) {
            return null;
        }
    }

    /** The charset of the body's byte order mark, which takes precedence over the header (RFC 7303, section 3.2). */
    @Nullable
    Charset getBomCharset() {
        String prefix = HexFormat.of().formatHex(body, 0, Math.min(3, body.length));
        if (prefix.startsWith("feff") || prefix.startsWith("fffe")) {
            return UTF_16;
        }
        return prefix.equals("efbbbf") ? UTF_8 : null;
    }

    /** The unresolved target of the {@code Link} with {@code rel=next}, or null. */
    @Nullable
    String findNextLink() {
        Matcher link = LINK.matcher(String.join(",", headers.getOrEmpty(HttpHeaders.LINK)));
        while (link.find()) {
            String relations = findParameter(link.group(2), "rel").toLowerCase(Locale.ROOT);
            if (List.of(relations.split("\\s+")).contains("next")) {
                return link.group(1).strip();
            }
        }
        return null;
    }

    /** The delay that Retry-After requests, up to {@link #MAX_RETRY_AFTER}; zero if it is absent, invalid or past. */
    Duration getRetryAfter(Instant now) {
        String value = requireNonNullElse(headers.getFirst(HttpHeaders.RETRY_AFTER), "")
                .strip();
        Duration delay = value.matches("\\d{1,18}")
                ? Duration.ofSeconds(Long.parseLong(value))
                : Duration.between(now, requireNonNullElse(DateUtils.parseStandardDate(value), now));
        if (delay.isNegative()) {
            return Duration.ZERO;
        }
        return delay.compareTo(MAX_RETRY_AFTER) > 0 ? MAX_RETRY_AFTER : delay;
    }

    private String getContentType() {
        return requireNonNullElse(headers.getFirst(HttpHeaders.CONTENT_TYPE), "");
    }

    /** The value of the first parameter called {@code name}; empty if there is none. */
    private static String findParameter(String text, String name) {
        for (NameValuePair parameter :
                BasicHeaderValueParser.INSTANCE.parseParameters(text, new ParserCursor(0, text.length()))) {
            if (parameter.getName().equalsIgnoreCase(name)) {
                return requireNonNullElse(parameter.getValue(), "");
            }
        }
        return "";
    }
}
