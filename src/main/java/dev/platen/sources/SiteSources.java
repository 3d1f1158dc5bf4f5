package dev.platen.sources;

import static java.util.Objects.requireNonNullElse;

import dev.platen.site.Generation;
import dev.platen.sources.csv.CsvDownloadDefinition;
import java.util.List;
import java.util.Map;

/**
 * The sources of one generation, and the bindings of its pages.
 *
 * @param data the bindings by page file, including the site-wide ones
 * @param downloads the CSV downloads by page file
 */
public record SiteSources(
        Map<String, CachedSource> byName,
        Map<String, List<DataBinding>> data,
        Map<String, CsvDownloadDefinition> downloads) {

    static final SiteSources NONE = new SiteSources(Map.of(), Map.of(), Map.of());

    /**
     * Whether a page binds {@code source} without parameters or paging. Any other source may be too large to load
     * entirely.
     */
    boolean isLoadedWithoutKey(CachedSource source) {
        return source.parameters().isEmpty()
                && data.values().stream()
                        .flatMap(List::stream)
                        .anyMatch(binding ->
                                binding.source().name().equals(source.name()) && binding.pageParameter() == null);
    }

    public static SiteSources of(Generation generation) {
        return requireNonNullElse(generation.getPart(SiteSources.class), NONE);
    }
}
