package dev.platen.site.pages;

import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.NameSuggester;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.definition.PlaceholderTemplate;
import dev.platen.site.i18n.MessageCatalog;
import dev.platen.xml.FileAccessScope;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.util.StringUtils;

/** Reads a page template. */
public final class PageDefinitionReader {

    private PageDefinitionReader() {}

    public static boolean isTemplate(String path) {
        return StringUtils.endsWithIgnoreCase(path, ".xml") || StringUtils.endsWithIgnoreCase(path, ".htmx");
    }

    public static PageDefinition read(DefinitionElement template, MessageCatalog strings) {
        strings.requireKey(template.getAttribute("title"), template::report);
        PageDefinition page = new PageDefinition(
                template.getFile(),
                template.getAttribute("title"),
                template.getPaths("stylesheet"),
                template.getPath("document"),
                BodyDefinition.read(template),
                requireNonNullElse(template.getEnum("format", PageFormat.class), PageFormat.MARKUP),
                template.getDuration("max-age"),
                RequiredRoles.read(template),
                readParameters(template));
        if (page.document() != null) {
            checkDocument(page.document(), page, template);
        }
        return page;
    }

    /** {@code <data page="p">} declares {@code p}, unless a {@code <param>} does. */
    private static List<ParameterDefinition> readParameters(DefinitionElement template) {
        Map<String, ParameterDefinition> parameters = new LinkedHashMap<>();
        template.getChildrenByKey("param", "name")
                .forEach((name, param) -> parameters.put(name, ParameterDefinition.read(param)));
        for (DefinitionElement data : template.getChildren("data")) {
            String name = data.getAttribute("page");
            if (name != null
                    && parameters.containsKey(name)
                    && parameters.get(name).binding() == ParameterDefinition.Binding.MULTIPLE) {
                data.report("page needs one value, but the parameter \"" + name + "\" is multiple");
            }
            if (name != null && !parameters.containsKey(name)) {
                ParameterDefinition.validateName(name, data);
                parameters.put(
                        name,
                        new ParameterDefinition(
                                name,
                                ParameterType.INTEGER,
                                false,
                                null,
                                null,
                                null,
                                null,
                                List.of(),
                                ParameterDefinition.Binding.SINGLE));
            }
        }
        return List.copyOf(parameters.values());
    }

    private static void checkDocument(String document, PageDefinition page, DefinitionElement template) {
        if (!FileAccessScope.PAGE.includes(document)) {
            template.report("document " + FileAccessScope.PAGE.describeDenial(document));
        }
        new PlaceholderTemplate(document).validateSegments("document", template);
        page.requireSingleValues(new PlaceholderTemplate(document).getNames(), "document", template);
        List<String> declared =
                page.parameters().stream().map(ParameterDefinition::name).toList();
        new PlaceholderTemplate(document)
                .getNames().stream()
                        .filter(name -> !declared.contains(name))
                        .forEach(name -> template.report("document uses {%s}, but no <param> has that name%s"
                                .formatted(name, NameSuggester.suggest(name, declared))));
    }
}
