package dev.platen.response;

import dev.platen.diagnostics.NameSuggester;
import dev.platen.refresh.RefreshListener;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.pages.FilenameTemplate;
import dev.platen.site.pages.PageDefinition;
import dev.platen.site.pages.ParameterDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;

/** Reads a site's {@link ResponsePolicy}. */
@Component
class ResponsePolicyReader implements RefreshListener {

    @Override
    public void validate(GenerationCandidate candidate) {
        DefinitionElement site = candidate.getSiteDefinition();
        if (site == null) {
            return;
        }
        Map<String, ResponsePolicy.PagePolicy> pages = new HashMap<>();
        candidate.getTemplates().forEach((page, template) -> {
            ResponsePolicy.PagePolicy policy =
                    new ResponsePolicy.PagePolicy(readHeaders(template), readFilename(page, template));
            if (!policy.equals(ResponsePolicy.PagePolicy.NONE)) {
                pages.put(page.file(), policy);
            }
        });
        List<CorsRule> corsRules = site.getChildren("cors").stream()
                .flatMap(cors -> Stream.ofNullable(CorsRule.read(cors)))
                .toList();
        candidate.attachPart(
                new ResponsePolicy(readHeaders(site), corsRules, readRedirectOrigins(site), Map.copyOf(pages)));
    }

    private static Map<String, String> readHeaders(DefinitionElement parent) {
        Map<String, String> headers = HeaderRules.createHeaderMap();
        for (DefinitionElement header : parent.getChildren("header")) {
            String name = header.getAttribute("name");
            String value = header.getAttribute("value");
            if (name == null || value == null) {
                continue;
            }
            try {
                HeaderRules.validateName(name);
                // A long value, such as a content security policy, may be wrapped over several lines.
                String previous = headers.put(name, HeaderRules.encodeValue(value.replaceAll("\\s+", " ")));
                Assert.isNull(
                        previous, () -> "the header " + name + " is already defined; join the values with a comma");
                HeaderRules.validateSize(headers);
            } catch (IllegalArgumentException e) {
                header.report(String.valueOf(e.getMessage()));
            }
        }
        return Map.copyOf(headers);
    }

    private static @Nullable FilenameTemplate readFilename(PageDefinition page, DefinitionElement template) {
        String text = template.getAttribute("filename");
        if (text == null) {
            return null;
        }
        FilenameTemplate filename = new FilenameTemplate(text);
        List<String> declared =
                page.parameters().stream().map(ParameterDefinition::name).toList();
        filename.getNames().stream()
                .filter(name -> !name.equals("lang") && !declared.contains(name))
                .forEach(name -> template.report("filename uses {%s}, but no <param> has that name%s"
                        .formatted(name, NameSuggester.suggest(name, declared))));
        page.requireSingleValues(filename.getNames(), "filename", template);
        return filename;
    }

    private static Set<String> readRedirectOrigins(DefinitionElement site) {
        Set<String> origins = Origins.read(site, "redirect-origins");
        Stream.ofNullable(Origins.parseOrigin(site.getAttribute("base-url"))).forEach(origins::add);
        return Set.copyOf(origins);
    }
}
