package dev.platen.sources;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.platen.cache.CacheRegion;
import dev.platen.cache.ExpiryPolicy;
import dev.platen.cache.LoadFuture;
import dev.platen.sources.loader.SourceKey;
import dev.platen.sources.loader.SourceLoader;
import dev.platen.sources.loader.SourceValue;
import dev.platen.sources.loader.SqlSourceLoader;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/**
 * A source and its cache region. If a refresh leaves the definition unchanged, the next generation reuses this
 * instance.
 *
 * @param definition the source's XML, for comparison with that of the next generation
 * @param parameters the names of the parameters that it binds
 * @param timeout how long a request waits for a load
 */
public record CachedSource(
        String name,
        String definition,
        SourceLoader loader,
        List<String> parameters,
        ExpiryPolicy policy,
        Duration timeout,
        List<CachedSource> dependencies,
        CacheRegion<SourceKey, SourceValue> region) {

    /** Starts the required loads. Waits only for the dependencies, and only if {@code key} is not cached. */
    @CanIgnoreReturnValue
    LoadFuture<SourceValue> read(SourceKey key, Duration maxWait) {
        for (CachedSource dependency : dependencies) {
            // A change is detected only in a cached value, so keep the dependency loaded even if no page uses it.
            if (dependency.parameters.isEmpty()) {
                LoadFuture<SourceValue> load = dependency.read(SourceKey.NONE, maxWait);
                if (!region.containsKey(key)) {
                    load.awaitCompletion(maxWait);
                }
            }
        }
        return region.read(key);
    }

    public SourceValue getValue(SourceKey key) {
        return read(key, timeout).awaitValue(timeout);
    }

    boolean isSql() {
        return loader instanceof SqlSourceLoader;
    }

    /** Whether this source, or any transitive dependency, matches {@code predicate}. */
    boolean matchesOrDependsOn(Predicate<CachedSource> predicate) {
        return predicate.test(this)
                || dependencies.stream().anyMatch(dependency -> dependency.matchesOrDependsOn(predicate));
    }

    @Override
    public String toString() {
        return name;
    }
}
