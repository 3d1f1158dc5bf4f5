package dev.platen.sources;

import dev.platen.site.Generation;
import dev.platen.site.pages.PageDefinition;
import java.util.List;

/** The sources that one page binds in one generation. */
public record PageSources(List<CachedSource> sources) {

    public static PageSources of(Generation generation, PageDefinition page) {
        return new PageSources(SiteSources.of(generation).data().getOrDefault(page.file(), List.of()).stream()
                .map(DataBinding::source)
                .toList());
    }

    public List<String> listNames() {
        return sources.stream().map(CachedSource::name).toList();
    }

    public boolean readsDatabase() {
        return sources.stream().anyMatch(source -> source.matchesOrDependsOn(CachedSource::isSql));
    }

    /** Whether any of the sources is absent from {@code previous}, or has another definition there. */
    public boolean hasChangedSince(Generation previous) {
        return sources.stream()
                .anyMatch(source ->
                        !source.equals(SiteSources.of(previous).byName().get(source.name())));
    }
}
