package dev.platen.sources;

import dev.platen.cache.LoadException;
import dev.platen.memory.HeapBudget;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

/**
 * The {@code platen.sources.*} settings.
 *
 * @param memory the cache capacity for all sources; 12.5% of the heap if unset
 * @param maxRows the maximum row count of one load
 * @param maxSize the maximum text size of one load
 * @param timeout the timeout of one load, unless the source overrides it
 * @param optionalWait how long a page waits for optional data that is not loaded yet
 * @param loaders the maximum concurrent loads of one source for waiting requests
 * @param maxWaiting the maximum number of requests that wait for data
 */
@ConfigurationProperties("platen.sources")
public record SourceProperties(
        @Nullable DataSize memory,
        @DefaultValue("10000") int maxRows,
        @DefaultValue("8MB") DataSize maxSize,
        @DefaultValue("10s") Duration timeout,
        @DefaultValue("2s") Duration optionalWait,
        @DefaultValue("4") int loaders,
        @DefaultValue("128") int maxWaiting,
        @DefaultValue Csv csv) {

    /**
     * The {@code platen.sources.csv.*} settings.
     *
     * @param queries the maximum number of downloads that query the database concurrently
     * @param downloads the maximum number of downloads being generated or sent
     */
    public record Csv(
            @DefaultValue("256MB") DataSize maxSize,
            @DefaultValue("2m") Duration timeout,
            @DefaultValue("2") int queries,
            @DefaultValue("16") int downloads) {

        public Csv {
            requirePositive("csv.max-size", maxSize.toBytes());
            requirePositive("csv.timeout", timeout.toMillis());
            requirePositive("csv.queries", queries);
            requirePositive("csv.downloads", downloads);
        }
    }

    public SourceProperties {
        requirePositive("memory", memory == null ? 1 : memory.toBytes());
        requirePositive("max-rows", maxRows);
        requirePositive("max-size", maxSize.toBytes());
        requirePositive("timeout", timeout.toMillis());
        requirePositive("optional-wait", optionalWait.toMillis());
        requirePositive("loaders", loaders);
        requirePositive("max-waiting", maxWaiting);
    }

    long getMemoryBytes() {
        return memory == null ? HeapBudget.SOURCE_CACHE.getBytes() : memory.toBytes();
    }

    public LoadException createTooLargeException() {
        return new LoadException("the data is larger than platen.sources.max-size (" + maxSize.toBytes() + " bytes)");
    }

    public LoadException createTooManyException(String itemName) {
        return new LoadException("there are more %s than platen.sources.max-rows (%s)".formatted(itemName, maxRows));
    }

    private static void requirePositive(String name, long value) {
        Assert.isTrue(value > 0, () -> "platen.sources." + name + " must be more than 0");
    }
}
