package dev.platen.export;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.NameSuggester;
import dev.platen.refresh.RefreshListener;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.pages.PageDefinition;
import dev.platen.sources.SourceService;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The routes whose {@code export} attribute names a source. Each row of that source yields one path. */
record ExportedRoutes(List<Route> routes) {

    /** {@code page} is null if the route names none that exists. */
    record Route(String pattern, String source, @Nullable PageDefinition page, Diagnostic location) {}

    /** Also runs in the server, so that a refresh rejects an unknown source name. */
    @Component
    static class Reader implements RefreshListener {

        @Override
        public void validate(GenerationCandidate candidate) {
            DefinitionElement site = candidate.getSiteDefinition();
            if (site == null) {
                return;
            }
            Set<String> sources = SourceService.getDeclaredNames(candidate);
            List<Route> routes = new ArrayList<>();
            for (DefinitionElement route : site.getChildren("route")) {
                String pattern = route.getAttribute("path");
                String source = route.getAttribute("export");
                if (source != null && !sources.contains(source)) {
                    route.report("export names no source: \"" + source + "\"" + NameSuggester.suggest(source, sources));
                } else if (source != null && pattern != null) {
                    PageDefinition page = candidate.getTemplates().keySet().stream()
                            .filter(definition -> definition.file().equals(route.getPath("page")))
                            .findFirst()
                            .orElse(null);
                    routes.add(new Route(pattern, source, page, route.createDiagnostic("")));
                }
            }
            candidate.attachPart(new ExportedRoutes(List.copyOf(routes)));
        }
    }
}
