package dev.platen.headless;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;
import org.springframework.util.StringUtils;

/** The percent-encoded path and query of a URL, as a browser sends them. */
public record RequestUrl(String path, @Nullable String query) {

    public static RequestUrl parse(String url) {
        String[] pathAndQuery = url.replaceFirst("#.*", "").split("\\?", 2);
        return new RequestUrl(pathAndQuery[0], pathAndQuery.length > 1 ? pathAndQuery[1] : null);
    }

    /** Returns the values by parameter name, or throws {@link IllegalArgumentException} for a malformed escape. */
    @CanIgnoreReturnValue
    public Map<String, List<String>> decodeQuery() {
        MultiValueMap<String, String> values = new LinkedMultiValueMap<>();
        for (String pair : StringUtils.delimitedListToStringArray(query, "&")) {
            String[] parts = pair.split("=", 2);
            values.add(URLDecoder.decode(parts[0], UTF_8), parts.length > 1 ? URLDecoder.decode(parts[1], UTF_8) : "");
        }
        return values;
    }
}
