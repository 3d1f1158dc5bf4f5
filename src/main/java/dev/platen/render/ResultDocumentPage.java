package dev.platen.render;

import static java.util.Objects.requireNonNull;

import dev.platen.site.Generation;
import dev.platen.site.PageRequest;
import dev.platen.site.definition.PlaceholderTemplate;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.pages.PageArguments;
import dev.platen.site.pages.PageDefinition;
import dev.platen.site.routing.RouteTable;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.sf.saxon.s9api.XdmAtomicValue;
import org.jspecify.annotations.Nullable;

/**
 * A page that serves one result document of its transformation.
 *
 * @param name the {@code result-document} attribute
 * @param defaults for each parameter that only selects the result document, its default or ""
 * @param routePattern the page's route that has one of those parameters as a variable, or null
 */
public record ResultDocumentPage(
        PlaceholderTemplate name,
        Map<String, String> defaults,
        @Nullable String routePattern,
        ResultDocumentProperties limits) {

    private static final String INDEX_NAME = "index.html";

    /** The generation's part: its pages with a {@code result-document}, by the path of their templates. */
    record Definitions(Map<String, ResultDocumentPage> pages) {}

    /** Returns null if the page of {@code request} has no {@code result-document}. */
    public static @Nullable ResultDocumentPage find(PageRequest request) {
        return find(request.generation(), request.page());
    }

    public static @Nullable ResultDocumentPage find(Generation generation, PageDefinition page) {
        Definitions definitions = generation.getPart(Definitions.class);
        return definitions == null ? null : definitions.pages().get(page.file());
    }

    public static Collection<ResultDocumentPage> findAll(Generation generation) {
        Definitions definitions = generation.getPart(Definitions.class);
        return definitions == null ? List.of() : definitions.pages().values();
    }

    /** Returns the value of the selecting {@code parameter} that selects the index. */
    public String getIndexValue(String parameter) {
        String value = defaults.getOrDefault(parameter, "");
        return value.isEmpty() ? INDEX_NAME : value;
    }

    /** Returns the name of the result document that {@code arguments} select. A directory selects its index. */
    String resolveName(PageArguments arguments) {
        return name.expand(parameter -> {
            String value = arguments.getText(parameter).replaceFirst("^/", "");

            return value.isEmpty() || value.endsWith("/") ? value + getIndexValue(parameter) : value;
        });
    }

    /** Returns {@code input} with the {@linkplain #toSharedRequest shared request}. */
    RenderInput toSharedInput(RenderInput input) {
        return new RenderInput(toSharedRequest(input.request()), input.source(), input.inputs(), input.inspection());
    }

    /** Returns the request that all result documents share, so that none depends on which was requested first. */
    PageRequest toSharedRequest(PageRequest request) {
        Map<String, XdmAtomicValue> values = new HashMap<>(request.arguments().values());
        defaults.forEach((parameter, value) ->
                values.compute(parameter, (key, old) -> value.isEmpty() ? null : new XdmAtomicValue(value)));
        LocalizedPath path = request.localizedPath();
        return new PageRequest(
                request.generation(),
                request.page(),
                routePattern == null
                        ? path
                        : new LocalizedPath(
                                path.contextPath(),
                                path.language(),
                                LocalizedPath.escape(requireNonNull(expandRoute(request.arguments(), null))),
                                path.prefixed(),
                                path.linkPrefix()),
                new PageArguments(values, request.arguments().sequences()),
                request.user(),
                request.authority());
    }

    /**
     * Returns the decoded path of the result document {@code documentName}, or null if the route cannot select it. For a
     * null name, returns the path in which the selecting variables are empty.
     */
    public @Nullable String expandRoute(PageArguments arguments, @Nullable String documentName) {
        Map<String, String> values = new HashMap<>();
        for (String parameter : defaults.keySet()) {
            // The attribute's {name} takes several segments too.
            String value = documentName == null
                    ? ""
                    : new PlaceholderTemplate(name.text().replace("{" + parameter + "}", "{*" + parameter + "}"))
                            .extractValue(parameter, documentName);
            if (value == null) {
                return null;
            }
            values.put(parameter, value);
        }
        return routePattern == null
                ? null
                : RouteTable.expandPattern(
                        routePattern,
                        variable -> values.getOrDefault(
                                variable, arguments.getText(variable).replaceFirst("^/", "")));
    }
}
