package dev.platen.render;

import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.NameSuggester;
import dev.platen.refresh.RefreshListener;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.definition.PlaceholderTemplate;
import dev.platen.site.pages.PageDefinition;
import dev.platen.site.pages.PageFormat;
import dev.platen.site.pages.ParameterDefinition;
import dev.platen.site.routing.RouteTable;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.sf.saxon.s9api.XdmAtomicValue;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.stereotype.Component;

/** Reads the {@code result-document} attributes of a site's pages. */
@Component
@EnableConfigurationProperties(ResultDocumentProperties.class)
class ResultDocumentPageReader implements RefreshListener {

    private static final String ATTRIBUTE = "result-document";
    private static final List<String> INCOMPATIBLE_ELEMENTS = List.of("body", "form", "csv", "download", "document");

    private final ResultDocumentProperties limits;

    ResultDocumentPageReader(ResultDocumentProperties limits) {
        this.limits = limits;
    }

    @Override
    public void validate(GenerationCandidate candidate) {
        DefinitionElement site = candidate.getSiteDefinition();
        Map<String, ResultDocumentPage> pages = new HashMap<>();
        candidate.getTemplates().forEach((page, template) -> {
            String name = template.getAttribute(ATTRIBUTE);
            if (name != null && site != null) {
                pages.put(page.file(), readPage(new PlaceholderTemplate(name), page, template, site));
            }
        });
        candidate.attachPart(new ResultDocumentPage.Definitions(Collections.unmodifiableMap(new TreeMap<>(pages))));
    }

    private ResultDocumentPage readPage(
            PlaceholderTemplate name, PageDefinition page, DefinitionElement template, DefinitionElement site) {
        INCOMPATIBLE_ELEMENTS.stream()
                .flatMap(element -> template.getChildren(element).stream())
                .forEach(
                        child -> child.report("a page with " + ATTRIBUTE + " cannot have a <" + child.getName() + ">"));
        if (page.format() != PageFormat.MARKUP) {
            template.report("a page with " + ATTRIBUTE + " cannot have a format");
        }
        page.requireSingleValues(name.getNames(), ATTRIBUTE, template);
        Map<String, ParameterDefinition> declared = new HashMap<>();
        page.parameters().forEach(parameter -> declared.put(parameter.name(), parameter));
        List<String> documentNames = new PlaceholderTemplate(requireNonNullElse(page.document(), "")).getNames();
        Map<String, String> defaults = new HashMap<>();
        for (String placeholder : name.getNames()) {
            ParameterDefinition parameter = declared.get(placeholder);
            if (parameter == null) {
                template.report("%s uses {%s}, but no <param> has that name%s"
                        .formatted(ATTRIBUTE, placeholder, NameSuggester.suggest(placeholder, declared.keySet())));
            } else if (!documentNames.contains(placeholder)) {
                XdmAtomicValue value = parameter.defaultValue();
                defaults.put(placeholder, value == null ? "" : value.getStringValue());
            }
        }
        String routePattern = site.getChildren("route").stream()
                .filter(route -> page.file().equals(route.getPath("page")))
                .map(route -> requireNonNullElse(route.getAttribute("path"), ""))
                .filter(pattern -> RouteTable.getVariableNames(pattern).stream().anyMatch(defaults::containsKey))
                .findFirst()
                .orElse(null);
        return new ResultDocumentPage(name, Map.copyOf(defaults), routePattern, limits);
    }
}
