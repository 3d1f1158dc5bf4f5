package dev.platen.forms;

import dev.platen.site.Generation;
import dev.platen.site.pages.PageDefinition;
import java.util.List;
import java.util.Map;

/** The forms of one generation, keyed by page file. */
record SiteForms(Map<String, List<FormDefinition>> byPage) {

    static List<FormDefinition> getForms(Generation generation, PageDefinition page) {
        SiteForms forms = generation.getPart(SiteForms.class);
        return forms == null ? List.of() : forms.byPage().getOrDefault(page.file(), List.of());
    }
}
