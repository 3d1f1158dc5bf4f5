package dev.platen.sources.loader;

import dev.platen.database.Database;
import dev.platen.search.SearchIndexRegistry;
import dev.platen.site.ArmedGenerationHolder;
import dev.platen.site.Generation;
import dev.platen.sources.SourceProperties;
import dev.platen.sources.sql.QueryRunner;
import dev.platen.xml.SharedXmlCache;
import dev.platen.xml.saxon.XmlEngine;
import java.lang.ref.WeakReference;
import java.time.Clock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.PropertyResolver;

/**
 * The dependencies of source loaders.
 *
 * @param database a command opens it on the first call
 * @param commandMode whether a CLI command is running, possibly without the production secrets and database
 * @param candidateXmlCache the cache of the generation that the loaders were created for, until it is armed; then null
 */
public record SourceLoaderContext(
        XmlEngine engine,
        ArmedGenerationHolder site,
        Supplier<Database> database,
        Supplier<QueryRunner> queries,
        PropertyResolver variables,
        UpstreamClient http,
        Clock clock,
        JsonToXmlConverter json,
        SearchIndexRegistry searchIndexes,
        SourceProperties limits,
        boolean commandMode,
        Supplier<@Nullable SharedXmlCache> candidateXmlCache) {

    /** Refers to {@code candidate} weakly, because an unchanged source outlives its generation. */
    public SourceLoaderContext forCandidate(Generation candidate) {
        XmlEngine other = candidate.xmlCache().getEngine();
        long number = candidate.number();
        WeakReference<SharedXmlCache> xmlCache = new WeakReference<>(candidate.xmlCache());
        return new SourceLoaderContext(
                other,
                site,
                database,
                queries,
                variables,
                http,
                clock,
                new JsonToXmlConverter(other),
                searchIndexes,
                limits,
                commandMode,
                () -> site.getGeneration().number() < number ? xmlCache.get() : null);
    }

    /**
     * Returns a cache whose trees belong to {@code engine}, even if the request outlives that engine's last generation.
     */
    SharedXmlCache getXmlCache() {
        SharedXmlCache candidate = candidateXmlCache.get();
        if (candidate != null) {
            return candidate;
        }
        SharedXmlCache armed = site.getGeneration().xmlCache();
        return armed.getEngine().equals(engine) ? armed : new SharedXmlCache(engine, armed.getFiles());
    }
}
