package dev.platen.response;

import dev.platen.site.definition.DefinitionElement;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/**
 * A {@code <cors>}: the origins whose scripts may call the paths that match a pattern.
 *
 * @param origins the serialized origins, or only {@link #ANY_ORIGIN}
 */
public record CorsRule(PathPattern path, Set<String> origins) {

    public static final String ANY_ORIGIN = "*";

    /** Returns null if the path is missing or invalid. */
    static @Nullable CorsRule read(DefinitionElement cors) {
        Set<String> origins =
                ANY_ORIGIN.equals(cors.getAttribute("origins")) ? Set.of(ANY_ORIGIN) : Origins.read(cors, "origins");
        PathPattern path = cors.parseAttribute("path", "a path pattern such as /api/{*rest}", text -> {
            Assert.isTrue(text.startsWith("/"), "not an absolute path");
            return PathPatternParser.defaultInstance.parse(text);
        });
        return path == null ? null : new CorsRule(path, Set.copyOf(origins));
    }
}
