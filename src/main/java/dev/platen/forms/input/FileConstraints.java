package dev.platen.forms.input;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.pages.BodyDefinition;
import dev.platen.uploads.UploadedFile;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.util.StringUtils;
import org.springframework.util.unit.DataSize;

/**
 * The constraints of a field of type {@code file}.
 *
 * @param accept file name extensions and media ranges in lower case, as in HTML; empty to accept any file
 * @param schemaLocation the location of the field, which identifies its compiled schemas; null if it has none
 */
public record FileConstraints(
        List<String> accept, DataSize maxSize, @Nullable Diagnostic schemaLocation) {

    static final List<String> ATTRIBUTES = List.of("accept", "max-size", "schema");

    private static final List<String> TEXT_ATTRIBUTES =
            List.of("default", "min", "max", "pattern", "values", "split", "same-as");
    private static final Pattern ACCEPT_TOKEN = Pattern.compile("\\.[\\w.+-]+|[\\w.+-]+/([\\w.+-]+|\\*)");

    static FileConstraints read(DefinitionElement field) {
        TEXT_ATTRIBUTES.stream()
                .filter(name -> field.getAttribute(name) != null)
                .forEach(name -> field.report("a field of type file has no " + name));
        List<String> accept = field.getTokens("accept").stream()
                .map(token -> token.toLowerCase(Locale.ROOT))
                .toList();
        accept.stream()
                .filter(token -> !ACCEPT_TOKEN.matcher(token).matches())
                .forEach(token -> field.report("\"" + token
                        + "\" in accept must be an extension such as .pdf, or a media type such as image/*"));
        return new FileConstraints(
                accept,
                BodyDefinition.readMaxSize(field),
                field.getAttribute("schema") == null ? null : field.createDiagnostic(""));
    }

    void validateFile(UploadedFile file) throws InvalidValueException {
        if (file.content().getSize() > maxSize.toBytes()) {
            throw new InvalidValueException("file-size", maxSize.toBytes() / 1024.0);
        }
        if (!accept.isEmpty() && accept.stream().noneMatch(token -> matchesToken(file, token))) {
            throw new InvalidValueException("file-type", String.join(", ", accept));
        }
    }

    private static boolean matchesToken(UploadedFile file, String token) {
        return token.startsWith(".")
                ? StringUtils.endsWithIgnoreCase(file.name(), token)
                : MediaType.parseMediaType(token).includes(file.mediaType());
    }
}
