package dev.platen.sources.loader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.platen.cache.LoadException;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.definition.PlaceholderTemplate;
import java.net.URI;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hc.client5.http.utils.URIUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.util.Assert;
import org.springframework.web.util.UriUtils;

/** The request that an {@code <http>} defines. Its URL and headers are secrets, and appear in no message. */
final class HttpRequestTemplate {

    /** Requires the host to end before the first placeholder. */
    private static final Pattern FIXED_HOST = Pattern.compile("(?is)https?://[^/?#{]+([/?].*)?");

    private static final Pattern DOT_SEGMENT = Pattern.compile("/\\.\\.?(/|$)");

    private static final Pattern USER_INFO = Pattern.compile("(?i)^(https?://)([^/?#]*)@");

    /** Unlike {@link URI#getHost}, this accepts an underscore, which Compose service names may contain. */
    private static final Pattern HOST_AND_PORT = Pattern.compile("([\\w.-]+|\\[.+])(:\\d{0,5})?");

    private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
    private static final Pattern HEADER_VALUE = Pattern.compile("[\\t\\x20-\\x7E\\x80-\\xFF]*");

    /** The client sets these, or they would change the framing of the request. */
    private static final Set<String> RESTRICTED_HEADERS =
            Set.of("connection", "content-length", "expect", "host", "transfer-encoding", "upgrade");

    private final PlaceholderTemplate url;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> missingVariables;

    HttpRequestTemplate(DefinitionElement http, SourceLoaderContext context) {
        EnvironmentPlaceholderResolver variables =
                new EnvironmentPlaceholderResolver(context.variables(), context.commandMode());
        String urlText = variables.expand(http, "url");
        url = new PlaceholderTemplate(requireNonNullElse(
                urlText,
                EnvironmentPlaceholderResolver.stripPlaceholders(requireNonNullElse(http.getAttribute("url"), ""))));
        headers.put(HttpHeaders.ACCEPT, "application/json, application/xml, text/xml, */*;q=0.5");
        if (urlText != null) {
            validateUrl(http);
        }
        http.getChildrenByKey("header", "name").forEach((name, header) -> {
            String value = requireNonNullElse(variables.expand(header, "value"), "");
            if (HEADER_NAME.matcher(name).matches()
                    && HEADER_VALUE.matcher(value).matches()
                    && !RESTRICTED_HEADERS.contains(name.toLowerCase(Locale.ROOT))) {
                headers.put(name, value);
            } else {
                header.report("the header \"" + name + "\" cannot be set, or its value contains an invalid character");
            }
        });
        missingVariables = variables.getMissingNames();
    }

    private void validateUrl(DefinitionElement http) {
        url.validateSegments("url", http);
        if (!FIXED_HOST.matcher(url.text()).matches()) {
            http.report(
                    "url must start with http:// or https:// and a host, and may have a {parameter} only after that");
            return;
        }
        try {
            URI uri = parseWithoutUserInfo(url.expand(name -> "x"));
            Assert.isTrue(
                    HOST_AND_PORT
                                    .matcher(requireNonNullElse(uri.getRawAuthority(), ""))
                                    .matches()
                            && URIUtils.extractHost(uri) != null,
                    "invalid host or port");
            Matcher userInfo = USER_INFO.matcher(url.text());
            if (userInfo.find()) {
                byte[] credentials = UriUtils.decode(userInfo.group(2), UTF_8).getBytes(UTF_8);
                headers.put(
                        HttpHeaders.AUTHORIZATION,
                        "Basic " + Base64.getEncoder().encodeToString(credentials));
            }
        } catch (IllegalArgumentException e) {
            http.report("url is not a valid URL; percent-encode the characters that a URL cannot contain");
        }
    }

    List<String> getParameterNames() {
        return url.getNames();
    }

    /** Names are case-insensitive. */
    Map<String, String> getHeaders() {
        return Collections.unmodifiableMap(headers);
    }

    /** Returns null if a path segment would be empty or a dot segment, and so select another resource. */
    @Nullable
    URI buildUrl(SourceKey key) {
        if (!missingVariables.isEmpty()) {
            throw new LoadException("these variables are not set: " + String.join(", ", missingVariables));
        }
        if (getParameterNames().contains("user") && key.getText("user").isEmpty()) {
            // A service may treat an empty "?user=" as no filter.
            return null;
        }
        String path = url.text().replaceFirst("(?s)\\?.*", "") + "/";
        if (getParameterNames().stream()
                .anyMatch(name -> url.isMultiSegment(name)
                        ? hasEmptySegment(url.trimValue(name, key.getText(name)))
                        : key.getText(name).isEmpty() && path.contains("/{" + name + "}/"))) {
            return null;
        }
        URI uri = parseWithoutUserInfo(omitAbsentParameters(key).expand(name -> encodeValue(name, key.getText(name))));
        return key.isClientControlled() && DOT_SEGMENT.matcher(uri.getPath()).find() ? null : uri;
    }

    /** A trailing slash is not an empty segment. */
    private static boolean hasEmptySegment(String segments) {
        return segments.isEmpty() || ("/" + segments).contains("//");
    }

    private String encodeValue(String name, String value) {
        String encoded = UriUtils.encode(url.trimValue(name, value), UTF_8);
        return url.isMultiSegment(name) ? encoded.replace("%2F", "/") : encoded;
    }

    /** Removes each query parameter whose value consists only of placeholders that are absent from {@code key}. */
    private PlaceholderTemplate omitAbsentParameters(SourceKey key) {
        String[] pathAndQuery = url.text().split("#", 2)[0].split("\\?", 2);
        if (pathAndQuery.length == 1) {
            return url;
        }
        String query = Stream.of(pathAndQuery[1].split("&", -1))
                .filter(pair -> !isAbsent(new PlaceholderTemplate(pair.substring(pair.indexOf('=') + 1)), key))
                .collect(Collectors.joining("&"));
        return new PlaceholderTemplate(query.isEmpty() ? pathAndQuery[0] : pathAndQuery[0] + "?" + query);
    }

    private static boolean isAbsent(PlaceholderTemplate value, SourceKey key) {
        return !value.getNames().isEmpty()
                && value.getNames().stream().noneMatch(key.values()::containsKey)
                && value.expand(name -> "").isEmpty();
    }

    /** The client rejects a URL with user information; that is sent in the Authorization header. */
    private static URI parseWithoutUserInfo(String urlText) {
        return HttpUrls.parseUrl(USER_INFO.matcher(urlText).replaceFirst("$1"));
    }
}
