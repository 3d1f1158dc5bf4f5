package dev.platen.response;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.springframework.util.Assert;
import org.springframework.web.util.UriUtils;

/** Validates the names and encodes the values of the headers that a site sets. */
public final class HeaderRules {

    /** The limit for the site's headers, and for one page's. Together they fit in Tomcat's 8 KB header buffer. */
    static final int MAX_BYTES = 3_500;

    private static final Pattern TOKEN = Pattern.compile("[-!#$%&'*+.^_`|~0-9A-Za-z]+");
    private static final Pattern NOT_PRINTABLE_ASCII = Pattern.compile("[^ -~]+");

    /** The reason why each group of names is reserved. */
    private static final Map<Pattern, String> RESERVED_NAMES = Map.of(
            Pattern.compile(
                    "connection|keep-alive|te|trailer|transfer-encoding|upgrade|date|content-(length|encoding|range)|accept-ranges|x-sendfile|x-accel-.*|platen-.*"),
            "the server frames the response",
            Pattern.compile("set-cookie2?"),
            "use <state> for per-user values",
            Pattern.compile(
                    "(.*-)?cache-control|surrogate-control|cache-status|expires|pragma|age|etag|last-modified|vary"),
            "use max-age on the page",
            Pattern.compile("access-control-.*"),
            "use <cors> in site.xml",
            Pattern.compile("location|refresh"),
            "use p:redirect()",
            Pattern.compile("content-type"),
            "use media-type on xsl:output");

    private HeaderRules() {}

    /** Throws {@link IllegalArgumentException} if {@code name} is malformed or reserved. */
    static void validateName(String name) {
        Assert.isTrue(TOKEN.matcher(name).matches(), "a header name must consist of ASCII letters, digits and hyphens");
        RESERVED_NAMES.forEach((pattern, reason) -> Assert.isTrue(
                !pattern.matcher(name.toLowerCase(Locale.ROOT)).matches(),
                () -> "the header " + name + " is reserved; " + reason));
    }

    /** Percent-encodes control and non-ASCII characters as UTF-8, so that no value can end its header line. */
    static String encodeValue(String value) {
        return NOT_PRINTABLE_ASCII.matcher(value.strip()).replaceAll(match -> UriUtils.encode(match.group(), UTF_8));
    }

    /** Returns the size of the header lines in HTTP/1.1. */
    public static int countBytes(Map<String, String> headers) {
        return headers.entrySet().stream()
                .mapToInt(header -> header.getKey().length() + header.getValue().length() + ": \r\n".length())
                .sum();
    }

    /** Throws {@link IllegalArgumentException} if {@code headers} exceed {@link #MAX_BYTES}. */
    static void validateSize(Map<String, String> headers) {
        int byteCount = countBytes(headers);
        Assert.isTrue(
                byteCount <= MAX_BYTES, () -> "the headers have " + byteCount + " bytes; the limit is " + MAX_BYTES);
    }

    static Map<String, String> createHeaderMap() {
        return new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    }
}
