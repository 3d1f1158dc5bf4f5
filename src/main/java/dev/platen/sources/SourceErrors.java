package dev.platen.sources;

import static java.util.Objects.requireNonNull;

import dev.platen.cache.CacheRegionStatus;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.ErrorGroup;
import dev.platen.site.ArmedGenerationHolder;
import dev.platen.site.Generation;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.definition.DefinitionReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Locates the load errors of sources in {@code site.xml}, and lists those of the armed generation. */
@Component
record SourceErrors(ArmedGenerationHolder site) implements ErrorGroup.Provider {

    @Override
    public List<ErrorGroup> getErrorGroups() {
        Generation generation = site.getGeneration();
        SiteSources sources = SiteSources.of(generation);
        List<ErrorGroup> groups = new ArrayList<>();
        for (CachedSource source : sources.byName().values()) {
            CacheRegionStatus.Failure failure = source.region().getStatistics().getLastError();
            if (failure != null) {
                groups.add(new ErrorGroup(
                        "source",
                        locateError(generation, source.name(), failure.message()),
                        source.name(),
                        listPages(sources, source),
                        source.region().getStatistics().getErrorCount(),
                        failure.at(),
                        generation.number()));
            }
        }
        return groups;
    }

    private static List<String> listPages(SiteSources sources, CachedSource source) {
        return sources.data().entrySet().stream()
                .filter(page -> page.getValue().stream()
                        .anyMatch(binding -> binding.source().name().equals(source.name())))
                .map(Map.Entry::getKey)
                .sorted()
                .limit(ErrorGroup.MAX_PAGES)
                .toList();
    }

    static String formatFailure(String sourceName, String cause) {
        return "the source \"" + sourceName + "\" cannot be loaded: " + cause;
    }

    /** Reads the location from {@code generation}, because an unchanged source outlives edits that move its lines. */
    static Diagnostic locateError(Generation generation, String sourceName, String message) {
        DefinitionElement site =
                new DefinitionReader(generation.xmlCache(), new ArrayList<>()).read("site.xml", "site");
        DefinitionElement source =
                requireNonNull(site).getChildrenByKey("source", "name").get(sourceName);
        return (source == null ? site : source).createDiagnostic(message);
    }
}
