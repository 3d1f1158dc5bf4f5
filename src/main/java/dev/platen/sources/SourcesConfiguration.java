package dev.platen.sources;

import dev.platen.cache.RepopulatingCache;
import dev.platen.database.ConditionalOnDatabase;
import dev.platen.database.Database;
import dev.platen.database.DatabaseAccessMode;
import dev.platen.database.migration.MigrationRefreshListener;
import dev.platen.search.SearchIndexRegistry;
import dev.platen.site.ArmedGenerationHolder;
import dev.platen.sources.loader.JsonToXmlConverter;
import dev.platen.sources.loader.SourceLoaderContext;
import dev.platen.sources.loader.UpstreamClient;
import dev.platen.sources.sql.QueryRunner;
import dev.platen.xml.saxon.XmlEngine;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.time.Clock;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.util.function.SingletonSupplier;

/** Configures data sources, their cache and their Actuator endpoint. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnDatabase
class SourcesConfiguration {

    @Bean
    UpstreamClient upstreamClient() {
        return new UpstreamClient();
    }

    @Bean
    SearchIndexRegistry searchIndexRegistry() {
        return new SearchIndexRegistry(Path.of(System.getProperty("java.io.tmpdir")));
    }

    @Bean
    SourceRegistry sourceRegistry(
            XmlEngine engine,
            ArmedGenerationHolder site,
            ObjectProvider<Database> database,
            MigrationRefreshListener migrations,
            Environment environment,
            SourceProperties properties,
            UpstreamClient upstreamClient,
            SearchIndexRegistry searchIndexes,
            Clock clock,
            MeterRegistry registry) {
        SourceLoaderContext context = new SourceLoaderContext(
                engine,
                site,
                database::getObject,
                SingletonSupplier.of(() -> new QueryRunner(database.getObject()))::obtain,
                environment,
                upstreamClient,
                clock,
                new JsonToXmlConverter(engine),
                searchIndexes,
                properties,
                isCommand(environment),
                () -> null);
        RepopulatingCache cache = new RepopulatingCache(clock, properties.getMemoryBytes(), properties.maxWaiting());
        return new SourceRegistry(context, cache, migrations, new SourceMeters(registry));
    }

    @Bean
    SourceInputProvider sourceInputProvider(SourceProperties properties, Environment environment) {
        // A CLI command has no latency limit, so it waits for optional data.
        return new SourceInputProvider(isCommand(environment) ? null : properties.optionalWait());
    }

    private static boolean isCommand(Environment environment) {
        return Binder.get(environment)
                        .bind(DatabaseAccessMode.PROPERTY, DatabaseAccessMode.class)
                        .orElse(DatabaseAccessMode.SERVE)
                != DatabaseAccessMode.SERVE;
    }

    /** Listeners depend on this service, so they are resolved at the first change. */
    @Bean
    SourceService sourceService(
            SourceRegistry registry, SourceInputProvider inputs, ObjectProvider<SourceChange.Listener> listeners) {
        return new SourceService(
                registry, inputs, SingletonSupplier.of(() -> listeners.stream().toList())::obtain);
    }

    @Bean
    SourcesEndpoint sourcesEndpoint(SourceService sources, SourceRegistry registry) {
        return new SourcesEndpoint(sources, registry);
    }
}
