package dev.platen.sources;

import dev.platen.cache.CacheMaintenanceScheduler;
import dev.platen.cache.RepopulatingCache;
import dev.platen.database.migration.MigrationRefreshListener;
import dev.platen.refresh.RefreshListener;
import dev.platen.refresh.RefreshOrder;
import dev.platen.search.DocumentCollection;
import dev.platen.search.IndexDefinition;
import dev.platen.site.Generation;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.sources.loader.SearchSourceLoader;
import dev.platen.sources.loader.SourceLoaderContext;
import dev.platen.xml.saxon.XmlEngine;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads the sources of each generation, and closes those that a refresh changed or removed. */
final class SourceRegistry implements RefreshListener, AutoCloseable {

    private final SourceLoaderContext context;
    private final RepopulatingCache cache;
    private final MigrationRefreshListener migrations;
    private final SourceMeters meters;
    private final CacheMaintenanceScheduler maintenanceScheduler;

    /** Written only by a refresh, shortly after the generation is armed. */
    private volatile Map<String, CachedSource> openSources = Map.of();

    /** The sources of the refresh in progress. A write must invalidate these too. Written only by a refresh. */
    private volatile Map<String, CachedSource> candidateSources = Map.of();

    /** The schema revision that the open sources have read. Written only by a refresh. */
    private volatile int revision;

    SourceRegistry(
            SourceLoaderContext context,
            RepopulatingCache cache,
            MigrationRefreshListener migrations,
            SourceMeters meters) {
        this.context = context;
        this.cache = cache;
        this.migrations = migrations;
        this.meters = meters;
        this.maintenanceScheduler = new CacheMaintenanceScheduler(cache);
    }

    @Override
    public RefreshOrder getOrder() {
        return RefreshOrder.SOURCES;
    }

    @Override
    public void validate(GenerationCandidate candidate) {
        XmlEngine engine = candidate.getGeneration().xmlCache().getEngine();
        // A source caches trees, which only the engine that built them can read.
        boolean reusable = context.site().isLoaded()
                && context.site().getGeneration().xmlCache().getEngine().equals(engine);
        readSources(candidate, reusable ? openSources : Map.of());
    }

    /**
     * After a migration, the candidate gets its own SQL sources. It then sees the new schema when it is checked, while
     * the armed generation retains its cached rows.
     */
    @Override
    public void prepare(GenerationCandidate candidate) {
        if (context.site().isLoaded() && revision != migrations.getRevision()) {
            Map<String, CachedSource> unaffected = new HashMap<>(candidateSources);
            unaffected.values().removeIf(source -> source.matchesOrDependsOn(CachedSource::isSql));
            readSources(candidate, unaffected);
        }
    }

    private void readSources(GenerationCandidate candidate, Map<String, CachedSource> reusableSources) {
        DefinitionElement site = candidate.getSiteDefinition();
        if (site != null) {
            SourceReader reader = new SourceReader(
                    context.forCandidate(candidate.getGeneration()),
                    candidate.getGeneration().settings().languages().getTags(),
                    cache,
                    site,
                    reusableSources);
            SiteSources sources = new DataBindingReader(reader, context.limits()).read(site, candidate);
            candidate.attachPart(sources);
            replaceCandidateSources(sources.byName());
        }
    }

    /** Closes the sources that only the previous candidate had, which the check before arming may have loaded. */
    private void replaceCandidateSources(Map<String, CachedSource> next) {
        for (CachedSource source : candidateSources.values()) {
            if (!source.equals(next.get(source.name())) && !source.equals(openSources.get(source.name()))) {
                source.region().close();
            }
        }
        candidateSources = next;
    }

    @Override
    public void onArmed(Generation generation) {
        Map<String, CachedSource> next = SiteSources.of(generation).byName();
        for (CachedSource previous : openSources.values()) {
            if (!previous.equals(next.get(previous.name()))) {
                previous.region().close();
                meters.removeMeters(previous);
            }
        }
        revision = migrations.getRevision();
        for (CachedSource source : next.values()) {
            if (!source.equals(openSources.get(source.name()))) {
                meters.registerMeters(source);
            }
            // The refresh may follow a fix for the cause of the failure.
            source.region().retryFailedEntries();
        }
        openSources = next;
        candidateSources = Map.of();
        openSearchIndexes(next.values());
    }

    /** A server starts to index in the background. A command does so only if it runs a query. */
    private void openSearchIndexes(Collection<CachedSource> sources) {
        Map<IndexDefinition, DocumentCollection> collections = new HashMap<>();
        for (CachedSource source : sources) {
            if (source.loader() instanceof SearchSourceLoader search) {
                collections.put(search.getDefinition(), search.getCollection());
            }
        }
        context.searchIndexes().retainIndexes(collections);
        if (!context.commandMode()) {
            collections.forEach(context.searchIndexes()::openIndex);
        }
    }

    @Override
    public void onRejected() {
        replaceCandidateSources(Map.of());
    }

    /** Returns every source that may have cached values. During a refresh, two may have the same name. */
    List<CachedSource> getActiveSources() {
        // In the order in which a source moves through them, so that none is missed.
        return Stream.of(candidateSources, openSources, getArmedSources())
                .flatMap(sources -> sources.values().stream())
                .distinct()
                .toList();
    }

    Map<String, CachedSource> getArmedSources() {
        return getArmedSiteSources().byName();
    }

    SiteSources getArmedSiteSources() {
        return SiteSources.of(context.site().getGeneration());
    }

    @Override
    public void close() {
        maintenanceScheduler.close();
    }
}
