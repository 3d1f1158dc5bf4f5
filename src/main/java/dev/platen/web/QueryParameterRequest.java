package dev.platen.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.site.pages.UrlEncoding;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.net.URLDecoder;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;
import org.springframework.util.StringUtils;

/**
 * Decodes each query parameter only when it is read. Tomcat decodes them all eagerly and rejects the whole query for one
 * malformed parameter, such as a tracking parameter that the page does not declare.
 */
final class QueryParameterRequest extends HttpServletRequestWrapper {

    private static final Pattern MALFORMED_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");

    private @Nullable Map<String, List<String>> encodedValuesByName;

    QueryParameterRequest(HttpServletRequest request) {
        super(request);
    }

    /**
     * Returns the first value of {@code name} in the query.
     *
     * @throws IllegalStateException if that value is not percent-encoded UTF-8, as the Servlet API specifies
     */
    @Override
    public @Nullable String getParameter(String name) {
        return streamEncodedValues(name)
                .findFirst()
                .map(value -> decodeValue(name, value))
                .orElse(null);
    }

    Stream<String> streamEncodedValues(String name) {
        if (encodedValuesByName == null) {
            encodedValuesByName = splitQuery(getQueryString());
        }
        return encodedValuesByName.getOrDefault(name, List.of()).stream();
    }

    static String decodeValue(String name, String encodedValue) {
        try {
            return UrlEncoding.decodeComponent(encodedValue);
        } catch (IllegalArgumentException | CharacterCodingException e) {
            throw new IllegalStateException("The value of the parameter " + name + " is not percent-encoded UTF-8", e);
        }
    }

    private static Map<String, List<String>> splitQuery(@Nullable String query) {
        MultiValueMap<String, String> encodedValues = new LinkedMultiValueMap<>();
        for (String pair : StringUtils.delimitedListToStringArray(query, "&")) {
            String[] nameAndValue = pair.split("=", 2);
            if (!nameAndValue[0].contains("%")
                    || !MALFORMED_ESCAPE.matcher(nameAndValue[0]).find()) {
                encodedValues.add(
                        URLDecoder.decode(nameAndValue[0], UTF_8), nameAndValue.length == 2 ? nameAndValue[1] : "");
            }
        }
        return encodedValues;
    }
}
