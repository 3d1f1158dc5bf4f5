package dev.platen.sources;

import static java.util.Objects.requireNonNullElse;

import dev.platen.cache.CacheRegion;
import dev.platen.cache.LoadStatistics;
import dev.platen.cache.RemovalReason;
import dev.platen.sources.loader.SearchSourceLoader;
import dev.platen.sources.loader.SourceKey;
import dev.platen.sources.loader.SourceValue;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The {@code platen.sources.*} meters, tagged by source. They are removed with their source, which bounds cardinality.
 */
record SourceMeters(MeterRegistry registry) {

    private static final String PREFIX = "platen.sources.";

    void registerMeters(CachedSource source) {
        Tags tags = Tags.of("source", source.name());
        CacheRegion<SourceKey, SourceValue> region = source.region();
        FunctionTimer.builder(
                        PREFIX + "loads",
                        region.getStatistics(),
                        LoadStatistics::getLoadCount,
                        LoadStatistics::getTotalNanos,
                        TimeUnit.NANOSECONDS)
                .description("Loads, including failed ones")
                .tags(tags)
                .register(registry);
        FunctionCounter.builder(PREFIX + "failures", region.getStatistics(), LoadStatistics::getFailureCount)
                .description("Loads that failed")
                .tags(tags)
                .register(registry);
        for (RemovalReason reason : RemovalReason.values()) {
            FunctionCounter.builder(
                            PREFIX + "removals",
                            region.getStatistics(),
                            statistics -> statistics.getRemovalCount(reason))
                    .description("Entries removed from the cache")
                    .tags(tags.and("reason", reason.getId()))
                    .register(registry);
        }
        registerGauge(
                "entries",
                "Cached entries",
                null,
                tags,
                () -> region.getStatus().entries());
        registerGauge(
                "size",
                "Estimated memory use",
                "bytes",
                tags,
                () -> region.getStatus().bytes());
        registerGauge(
                "age",
                "Age of the oldest value",
                "seconds",
                tags,
                () -> requireNonNullElse(region.getStatus().age(), Duration.ZERO)
                        .toSeconds());
        registerGauge(
                "failing",
                "1 while the source is stale or failed",
                null,
                tags,
                () -> region.getStatus().isFailing() ? 1 : 0);
        registerGauge("waiting", "Requests that wait for a load", null, tags, region::getWaitingCount);
        if (source.loader() instanceof SearchSourceLoader search) {
            registerGauge(
                    "index.documents",
                    "Searchable documents",
                    null,
                    tags,
                    () -> search.getIndexStatus().documentCount());
            registerGauge(
                    "index.pending",
                    "Changed files that are not indexed yet",
                    null,
                    tags,
                    () -> search.getIndexStatus().pendingCount());
        }
    }

    private void registerGauge(
            String name, String description, @Nullable String unit, Tags tags, Supplier<Number> value) {
        Gauge.builder(PREFIX + name, value)
                .description(description)
                .baseUnit(unit)
                .tags(tags)
                .register(registry);
    }

    void removeMeters(CachedSource source) {
        registry.getMeters().stream()
                .map(Meter::getId)
                .filter(id -> id.getName().startsWith(PREFIX) && source.name().equals(id.getTag("source")))
                .forEach(registry::remove);
    }
}
