package dev.platen.site.pages;

import static java.util.Objects.requireNonNullElse;

import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.definition.PlaceholderTemplate;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.sf.saxon.s9api.XdmAtomicValue;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/**
 * A page template, or a document in {@code public/} that is rendered without one.
 *
 * @param title the key of a localized string
 * @param stylesheets the declared chain; if empty, the document's {@code xml-stylesheet} or else the site's default
 *     applies
 * @param document the source document's path, with <code>{name}</code> placeholders; null if the template is the source
 * @param body non-null if the request body is the source document
 */
public record PageDefinition(
        String file,
        @Nullable String title,
        List<String> stylesheets,
        @Nullable String document,
        @Nullable BodyDefinition body,
        PageFormat format,
        @Nullable Duration maxAge,
        RequiredRoles roles,
        List<ParameterDefinition> parameters) {

    /** Creates the page for a document that has an {@code xml-stylesheet} instruction. */
    public static PageDefinition ofDocument(String path) {
        return new PageDefinition(
                path, null, List.of(), null, null, PageFormat.MARKUP, null, RequiredRoles.EVERYONE, List.of());
    }

    /**
     * Whether the page has a template. A document without one gets neither parameters nor the site's default
     * stylesheets.
     */
    public boolean hasTemplate() {
        return file.startsWith("pages/");
    }

    /** Returns {@code document} as a glob such as {@code data/posts/*.xml}, or null if there is no {@code document}. */
    public @Nullable String getDocumentGlob() {
        return document == null ? null : new PlaceholderTemplate(document).toGlob();
    }

    public boolean declaresParameter(String parameter) {
        return parameters.stream().anyMatch(declared -> declared.name().equals(parameter));
    }

    /** Reports each of {@code names} that is a {@code multiple} parameter, since {@code referrer} takes one value. */
    public void requireSingleValues(List<String> names, String referrer, DefinitionElement element) {
        parameters.stream()
                .filter(parameter ->
                        parameter.binding() == ParameterDefinition.Binding.MULTIPLE && names.contains(parameter.name()))
                .forEach(parameter -> element.report(
                        "%s needs one value, but the parameter \"%s\" is multiple; only a stylesheet, and SQL as IN (:%2$s) or :%2$s IS NULL, can use it"
                                .formatted(referrer, parameter.name())));
    }

    /**
     * Parses and validates the declared parameters. Absent parameters without a default are omitted.
     *
     * @throws ResponseStatusException 400, with the name of the invalid parameter and the reason
     */
    public PageArguments resolveArguments(RequestValues values) {
        Map<String, XdmAtomicValue> arguments = new HashMap<>();
        Map<String, List<XdmAtomicValue>> sequences = new HashMap<>();
        for (ParameterDefinition parameter : parameters) {
            String name = parameter.name();
            try {
                if (parameter.binding() == ParameterDefinition.Binding.MULTIPLE) {
                    sequences.put(
                            name, parameter.parseValues(values.getValues(name).toList()));
                    continue;
                }
                XdmAtomicValue value = parameter.binding() == ParameterDefinition.Binding.CONSTANT
                        ? parameter.defaultValue()
                        : parameter.parseValue(
                                values.getValues(name).findFirst().orElse(null));
                if (value != null) {
                    arguments.put(name, value);
                }
            } catch (IllegalArgumentException e) {
                throw new ResponseStatusException(
                        HttpStatus.BAD_REQUEST, "The parameter \"" + parameter.name() + "\" " + e.getMessage() + ".");
            }
        }
        return new PageArguments(arguments, sequences);
    }

    /** Returns the path of the source document, or null if an argument does not fit its placeholder. */
    public @Nullable String resolveSourcePath(PageArguments arguments) {
        if (document == null || document.indexOf('{') < 0) {
            return requireNonNullElse(document, file);
        }
        return new PlaceholderTemplate(document).expandPath(arguments::getText);
    }
}
