package dev.platen.xml.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;

/** The W3C's character entities for HTML, DocBook and MathML, from the copy that XML Resolver bundles. */
final class StandardCharacterEntities {

    private static final Pattern DECLARATION = Pattern.compile("<!ENTITY\\s+([\\w.-]+)\\s+\"([^\"]*+)\"");

    private static final Map<String, String> REPLACEMENTS_BY_NAME = loadDeclarations();

    private StandardCharacterEntities() {}

    /** The replacement text of the entity {@code name} as character references, or null if it is not standard. */
    static @Nullable String findReplacement(String name) {
        return REPLACEMENTS_BY_NAME.get(name);
    }

    /** An entity value escapes {@code &} and {@code <} twice, because it is parsed twice. */
    private static String unescapeAmpersands(String entityValue) {
        return entityValue.replace("&#38;#", "&#");
    }

    private static Map<String, String> loadDeclarations() {
        try {
            String text = new ClassPathResource("org/xmlresolver/www.w3.org/2003/entities/2007/w3centities-f.ent")
                    .getContentAsString(UTF_8);
            return DECLARATION
                    .matcher(text)
                    .results()
                    .collect(Collectors.toUnmodifiableMap(
                            match -> match.group(1), match -> unescapeAmpersands(match.group(2)), (a, b) -> a));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
