package dev.platen.response;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.site.PageRequest;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.pages.FilenameTemplate;
import dev.platen.xml.saxon.UriSyntax;
import java.net.URI;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import net.sf.saxon.s9api.XdmAtomicValue;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.util.Assert;

/**
 * The status and headers of one page's response: those that its template declares, then those that its stylesheets
 * set. Not thread-safe. The setters throw {@link IllegalArgumentException} with a message for the stylesheet's author.
 */
public final class ResponseControl {

    private static final Set<Long> REDIRECT_STATUSES = Set.of(301L, 302L, 303L, 307L, 308L);
    private static final Pattern MALFORMED_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");

    private final PageRequest request;
    private final ResponsePolicy policy;
    private final Map<String, String> headers = HeaderRules.createHeaderMap();
    private int status = HttpStatus.OK.value();

    public ResponseControl(PageRequest request) {
        this.request = request;
        this.policy = ResponsePolicy.of(request.generation());
        if (request.arguments().get("lang") != null) {
            headers.put(HttpHeaders.CONTENT_LANGUAGE, HeaderRules.encodeValue(request.getLanguage()));
        }
        headers.putAll(policy.getPagePolicy(request.page()).headers());
    }

    /** Has no effect after a redirect. */
    public void setStatus(long code) {
        // Other statuses need a reserved header, or forbid a body.
        Assert.isTrue(
                (code >= 200 && code <= 203) || (code >= 400 && code <= 599),
                () -> "the status must be 200 to 203 or 400 to 599, not " + code);
        if (!isRedirect()) {
            status = (int) code;
        }
    }

    /** Replaces any earlier value. An empty {@code value} has no effect. */
    public void setHeader(String name, String value) {
        HeaderRules.validateName(name);
        if (!value.isBlank()) {
            putHeader(name, HeaderRules.encodeValue(value));
        }
    }

    /**
     * Makes the response a redirect.
     *
     * @param url a site path, a link that {@code p:url} returned, a relative reference, or a URL on a listed origin
     */
    public void setRedirect(String url, long code) {
        Assert.isTrue(
                REDIRECT_STATUSES.contains(code), () -> "the status must be 301, 302, 303, 307 or 308, not " + code);
        Assert.hasText(url, "the URL is empty");
        putHeader(HttpHeaders.LOCATION, resolveLocation(url.strip()));
        status = (int) code;
    }

    /** Leaves the headers unchanged on failure, because {@code xsl:try} can catch it. */
    private void putHeader(String name, String value) {
        Map<String, String> extendedHeaders = HeaderRules.createHeaderMap();
        extendedHeaders.putAll(headers);
        extendedHeaders.put(name, value);
        HeaderRules.validateSize(extendedHeaders);
        headers.put(name, value);
    }

    private String resolveLocation(String url) {
        URI reference = parseReference(url);
        String encodedUrl = reference.toString();
        if (reference.isAbsolute() || encodedUrl.startsWith("//")) {
            String origin = Origins.findOrigin(reference);
            Assert.notNull(origin, "the URL must be a path, or an http or https URL without user information");
            Assert.isTrue(
                    policy.redirectOrigins().contains(origin),
                    () -> "the origin " + origin + " is not in redirect-origins of site.xml");
            return encodedUrl;
        }
        LocalizedPath path = request.localizedPath();
        if (encodedUrl.startsWith("/")) {
            boolean hasContextPath = !path.contextPath().isEmpty() && encodedUrl.startsWith(path.contextPath() + "/");
            return hasContextPath
                    ? encodedUrl
                    : path.createLink(
                            encodedUrl, request.generation().settings().languages());
        }
        // URI.resolve follows RFC 2396, which drops the last segment for a reference that is only a query.
        URI base = parseReference(path.createLink(path.path()));
        return reference.getRawPath().isEmpty()
                ? base + encodedUrl
                : base.resolve(reference).toString();
    }

    /** Encodes backslashes and control characters, which browsers would turn into slashes or remove. */
    private static URI parseReference(String url) {
        try {
            return URI.create(UriSyntax.encodeIri(MALFORMED_ESCAPE.matcher(url).replaceAll("%25")));
        } catch (IllegalArgumentException e) {
            // The message of the cause contains the URL, which may be private.
            throw new IllegalArgumentException("the URL is malformed; encode its values with encode-for-uri()", e);
        }
    }

    public boolean isRedirect() {
        return headers.containsKey(HttpHeaders.LOCATION);
    }

    public int getStatus() {
        return status;
    }

    /** Returns the headers, with the page's {@code filename} if the status is 2xx. */
    public Map<String, String> buildHeaders() {
        FilenameTemplate filename = policy.getPagePolicy(request.page()).filename();
        if (filename != null && status < HttpStatus.MULTIPLE_CHOICES.value()) {
            headers.putIfAbsent(HttpHeaders.CONTENT_DISPOSITION, formatAttachment(filename.expand(this::getText)));
        }
        return Map.copyOf(headers);
    }

    /** Returns the headers of a download, whose name is {@code filename} unless the page sets another. */
    public Map<String, String> buildDownloadHeaders(String filename) {
        Map<String, String> downloadHeaders = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        downloadHeaders.putAll(buildHeaders());
        downloadHeaders.putIfAbsent(HttpHeaders.CONTENT_DISPOSITION, formatAttachment(filename));
        return downloadHeaders;
    }

    /** Returns the {@code Content-Disposition} value of a download. */
    private static String formatAttachment(String filename) {
        return ContentDisposition.attachment().filename(filename, UTF_8).build().toString();
    }

    private String getText(String parameter) {
        XdmAtomicValue value = request.arguments().get(parameter);
        if (value == null) {
            return parameter.equals("lang") ? request.getLanguage() : "";
        }
        return value.getStringValue();
    }
}
